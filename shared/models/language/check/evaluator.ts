/**
 * Runs through a file once, with nodes in place of numbers. Both sides of every branch are taken and
 * every call is unfolded, so the result is a graph with no branch, and each type has been checked.
 */
import type * as ast from "acorn";
import { closest, quote } from "../../../engine/errors.ts";
import type { Node } from "../ir/graph.ts";
import { MAX_CALL_DEPTH, MAX_EXPRESSIONS } from "../limits.ts";
import { Mistake, type Span } from "../source_error.ts";
import { assignState } from "./actions.ts";
import type { Context } from "./context.ts";
import { expect } from "./expect.ts";
import { GLOBALS } from "./globals.ts";
import { memberOf } from "./members.ts";
import { binary, either, unary } from "./operators.ts";
import {
  type Callable,
  type CallSite,
  type Given,
  NOTHING,
  NOUNS,
  number,
  truth,
  type Value,
} from "./values.ts";

interface Variable {
  value: Value;
  readonly changes: boolean;
  /** The guard, and the number of open binders, where it was declared. */
  readonly guard: Node;
  readonly binders: number;
}

interface Scope {
  readonly variables: Map<string, Variable>;
  readonly outer: Scope | null;
}

/** A call of one of the file's functions. */
interface Frame {
  result?: Value;
}

function inside(outer: Scope | null): Scope {
  return { variables: new Map(), outer };
}

function find(scope: Scope | null, name: string): Variable | undefined {
  return scope === null ? undefined : scope.variables.get(name) ?? find(scope.outer, name);
}

function namesIn(scope: Scope | null): string[] {
  return scope === null
    ? Object.keys(GLOBALS)
    : [...scope.variables.keys(), ...namesIn(scope.outer)];
}

function unknown(scope: Scope, { name, start, end }: ast.Identifier): Mistake {
  const guess = closest(name, namesIn(scope));
  const hint = name === "Math"
    ? 'Leave out "Math.", as in sqrt(2).'
    : name === "me"
    ? "A rule is given it, as in (me) => { ... }."
    : guess === undefined
    ? 'Declare it above, with "const".'
    : `Did you mean "${guess}"?`;
  return new Mistake(`${quote(name)} has no meaning here. ${hint}`, { start, end });
}

export class Evaluator {
  readonly #context: Context;
  #expressions = 0;
  #depth = 0;

  constructor(context: Context) {
    this.#context = context;
  }

  /** Runs the statements at the top of a file. */
  file({ body }: ast.Program): void {
    this.#block(body as ast.Statement[], inside(null), {});
  }

  #block(statements: readonly ast.Statement[], scope: Scope, frame: Frame): void {
    for (const statement of statements) {
      if (statement.type !== "FunctionDeclaration") continue;
      this.#declare(scope, statement.id.name, this.#closure(statement, scope), false);
    }
    for (const statement of statements) this.#statement(statement, scope, frame);
  }

  #declare(scope: Scope, name: string, value: Value, changes: boolean): void {
    const { guard, binders } = this.#context;
    scope.variables.set(name, { value, changes, guard, binders: binders.length });
  }

  #statement(node: ast.Statement, scope: Scope, frame: Frame): void {
    const context = this.#context;
    const top = scope.outer === null;
    this.#count(node);
    switch (node.type) {
      case "ExpressionStatement": {
        const { effects } = context;
        const { value } = this.#given(node.expression, scope, top ? {} : undefined);
        if (value.type === "nothing" || context.effects > effects) return;
        const message = `This works out ${NOUNS[value.type]}, and does nothing with it.`;
        throw new Mistake(`${message} Name it with "const", return it, or steer by it.`, node);
      }
      case "VariableDeclaration":
        if (top && node.kind === "let") {
          const message = 'Use "const" here. What changes from step to step goes in "state".';
          throw new Mistake(message, node);
        }
        for (const { id, init } of node.declarations) {
          const binding = id as ast.Identifier;
          if (!init) throw new Mistake(`Give "${binding.name}" a first value, with "=".`, id);
          const { value } = this.#given(init, scope, top ? { binding } : undefined);
          this.#declare(scope, binding.name, value, node.kind === "let");
        }
        return;
      case "BlockStatement":
        return this.#block(node.body, inside(scope), frame);
      case "IfStatement": {
        const { consequent, alternate } = node;
        return void this.#branch(
          this.#condition(node.test, scope),
          () => this.#statement(consequent, inside(scope), frame),
          () => alternate && this.#statement(alternate, inside(scope), frame),
        );
      }
      case "ReturnStatement": {
        const value = node.argument ? this.#given(node.argument, scope).value : NOTHING;
        frame.result = either(context, context.guard, value, frame.result ?? value, node);
        context.guard = context.g.false;
      }
    }
  }

  #condition(node: ast.Expression, scope: Scope): Node {
    if (node.type === "AssignmentExpression") throw new Mistake('To compare, write "==".', node);
    return expect(this.#given(node, scope), "truth").node;
  }

  /** Takes both sides of a branch, each under its own guard. */
  #branch<T>(condition: Node, ifTrue: () => T, ifFalse: () => T): T[] {
    const context = this.#context;
    const { g, guard } = context;
    let returned = false;
    let after = g.false;
    const results = [ifTrue, ifFalse].map((side, index) => {
      const entry = context.guard = g.and(guard, index === 0 ? condition : g.not(condition));
      const result = side();
      returned ||= context.guard !== entry;
      after = g.or(after, context.guard);
      return result;
    });
    context.guard = returned ? after : guard;
    return results;
  }

  #closure(node: ast.Function, outer: Scope): Callable {
    const context = this.#context;
    const names = node.params.map((param) => (param as ast.Identifier).name);
    const run = ({ name, args, at }: CallSite): Value => {
      if (names.length > args.length || (name !== "" && names.length < args.length)) {
        const given = `${args.length} ${args.length === 1 ? "value" : "values"}`;
        throw new Mistake(`This function is given ${given}, but takes ${names.length}.`, at);
      }
      if (++this.#depth > MAX_CALL_DEPTH) {
        const message = `Calls are nested more than ${MAX_CALL_DEPTH} deep here.`;
        throw new Mistake(`${message} A function cannot call itself.`, at);
      }
      const scope = inside(outer);
      names.forEach((name, index) => this.#declare(scope, name, args[index].value, true));
      const result = node.body.type === "BlockStatement"
        ? this.#body(node.body, scope)
        : this.#given(node.body, scope).value;
      this.#depth--;
      context.at = at;
      return result;
    };
    return { type: "function", run };
  }

  #body(node: ast.BlockStatement, scope: Scope): Value {
    const context = this.#context;
    const { guard } = context;
    const frame: Frame = {};
    this.#block(node.body, scope, frame);
    const { result = NOTHING } = frame;
    if (result.type !== "nothing" && context.guard !== context.g.false) {
      const at = { start: node.end - 1, end: node.end };
      throw new Mistake(
        'This function returns a value in some cases only. End it with "return".',
        at,
      );
    }
    context.guard = guard;
    return result;
  }

  #count(at: Span): void {
    this.#context.at = at;
    if (++this.#expressions <= MAX_EXPRESSIONS) return;
    const message = `With its calls unfolded, the model has more than ${MAX_EXPRESSIONS} parts.`;
    throw new Mistake(`${message} Make its rules shorter.`, at);
  }

  #given(node: ast.AnyNode, scope: Scope, top?: CallSite["top"]): Given {
    this.#count(node);
    return { value: this.#value(node, scope, top), at: node };
  }

  #value(node: ast.AnyNode, scope: Scope, top?: CallSite["top"]): Value {
    const context = this.#context;
    const { g } = context;
    const given = (child: ast.AnyNode) => this.#given(child, scope);
    switch (node.type) {
      case "Literal":
        if (typeof node.value === "string") return { type: "text", text: node.value };
        if (typeof node.value === "number") return number(g.constant(node.value));
        return truth(node.value ? g.true : g.false);
      case "Identifier": {
        const value = find(scope, node.name)?.value;
        if (value !== undefined) return value;
        if (Object.hasOwn(GLOBALS, node.name)) return GLOBALS[node.name](context);
        throw unknown(scope, node);
      }
      case "ArrayExpression":
        return { type: "list", items: node.elements.map((item) => given(item!)) };
      case "ObjectExpression": {
        const entries = new Map<string, Given & { key: Span }>();
        for (const { key, value } of node.properties as ast.Property[]) {
          const name = key.type === "Identifier" ? key.name : `${(key as ast.Literal).value}`;
          if (entries.has(name)) throw new Mistake(`${quote(name)} is given twice.`, key);
          entries.set(name, { ...given(value), key });
        }
        return { type: "options", entries };
      }
      case "ArrowFunctionExpression":
      case "FunctionExpression":
        return this.#closure(node, scope);
      case "UnaryExpression":
        return unary(context, node.operator, given(node.argument), node);
      case "LogicalExpression": {
        // As in JavaScript, an action on the right is taken only if the left does not decide.
        const left = given(node.left);
        const { node: known } = expect(left, "truth");
        const open = node.operator === "&&" ? known : g.not(known);
        const [right] = this.#branch(open, () => given(node.right), () => left);
        return binary(context, node.operator, left, right, node);
      }
      case "BinaryExpression":
        return binary(context, node.operator, given(node.left), given(node.right), node);
      case "ConditionalExpression": {
        const mask = this.#condition(node.test, scope);
        const [a, b] = this.#branch(
          mask,
          () => given(node.consequent),
          () => given(node.alternate),
        );
        return either(context, mask, a.value, b.value, node);
      }
      case "MemberExpression":
        return memberOf(context, given(node.object), node.property as ast.Identifier);
      case "CallExpression":
        return this.#call(node, scope, top);
      case "AssignmentExpression": {
        const [operator, right] = [node.operator.slice(0, -1), given(node.right)];
        const value = operator
          ? binary(context, operator, given(node.left), right, node)
          : right.value;
        return this.#assign(node.left, { value, at: right.at }, scope);
      }
      case "UpdateExpression": {
        const one = { value: number(g.constant(1)), at: node };
        const value = binary(context, node.operator[0], given(node.argument), one, node);
        return this.#assign(node.argument, { value, at: node }, scope);
      }
    }
    throw new Mistake("Expected a value here.", node);
  }

  #call(node: ast.CallExpression, scope: Scope, top?: CallSite["top"]): Value {
    const { callee } = node;
    const word = callee.type === "MemberExpression" ? callee.property : callee;
    const name = word.type === "Identifier" ? word.name : "this";
    const { value } = this.#given(callee, scope);
    if (value.type !== "function") {
      const fix = word === callee && Object.hasOwn(GLOBALS, name) && find(scope, name)
        ? "Give your own another name."
        : "Leave out the brackets.";
      throw new Mistake(`${quote(name)} is ${NOUNS[value.type]}, not a function. ${fix}`, word);
    }
    const args = node.arguments.map((arg) => this.#given(arg, scope));
    this.#context.at = node;
    return value.run({ name, at: node, args, top });
  }

  #assign(target: ast.AnyNode, given: Given, scope: Scope): Value {
    const context = this.#context;
    if (target.type === "MemberExpression") {
      const owner = this.#given(target.object, scope);
      assignState(context, owner, target.property as ast.Identifier, given);
      return NOTHING;
    }
    const { name } = target as ast.Identifier;
    const variable = find(scope, name);
    if (variable === undefined) throw unknown(scope, target as ast.Identifier);
    if (!variable.changes) {
      throw new Mistake(`"${name}" cannot change. Inside a rule, declare it with "let".`, target);
    }
    if (variable.binders !== context.binders.length) {
      const message = `A function over a group cannot change "${name}". Use the group's "sum".`;
      throw new Mistake(message, target);
    }
    const guard = variable.guard === context.guard ? context.g.true : context.guard;
    variable.value = either(context, guard, given.value, variable.value, given.at);
    return NOTHING;
  }
}
