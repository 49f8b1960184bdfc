import type { VNode } from "preact";
import type { ModelInfo } from "../../../shared/engine/model.ts";
import { rangeOf } from "../../../shared/engine/params.ts";
import { IconButton } from "../../kit/icon.tsx";
import { splitPair } from "../design.ts";
import { Choice, Entry } from "./inputs.tsx";

interface Props {
  legend: string;
  /** How to write the text. */
  help?: string;
  /** The words on the list that adds one. */
  adding: string;
  model: ModelInfo;
  /** The parameters on offer. */
  names: readonly string[];
  /** Each is `NAME=TEXT`. */
  pairs: readonly string[];
  /** The text that a parameter starts with. */
  suggest(name: string): string;
  /** What an empty text means, if a name may stand alone. */
  whenEmpty?(name: string): string;
  onChange(pairs: string[]): void;
}

/** Some of a model's parameters, each with a text: its value, its values or its range. */
export function PairList(props: Props): VNode {
  const { legend, help, adding, model, names, pairs, suggest, whenEmpty, onChange } = props;
  const free = names.filter((name) => pairs.every((pair) => splitPair(pair)[0] !== name));
  const put = (at: number, ...pair: string[]) =>
    onChange([...pairs.slice(0, at), ...pair, ...pairs.slice(at + 1)]);
  const fresh = (name: string) => `${name}=${suggest(name)}`;
  return (
    <fieldset class="stack">
      <legend>{legend}</legend>
      {help && <small>{help}</small>}
      {pairs.map(splitPair).map(([name, text], at) => {
        const spec = Object.hasOwn(model.params, name) ? model.params[name] : undefined;
        return (
          <div key={at} class="lab-pair">
            <Choice
              bare
              label={`${legend}: parameter ${at + 1}`}
              value={name}
              options={names.filter((each) => each === name || free.includes(each))}
              onChange={(name) => put(at, fresh(name))}
            />
            <Entry
              bare
              label={`${legend}: ${name}`}
              value={text}
              usual={whenEmpty?.(name)}
              onChange={(text) => put(at, text === "" && whenEmpty ? name : `${name}=${text}`)}
            />
            <IconButton icon="close" label={`Remove ${name}`} onClick={() => put(at)} />
            {spec && <small>{spec.help} ({rangeOf(spec).replace(/(\.\d{4})\d+/g, "$1")})</small>}
          </div>
        );
      })}
      <Choice
        bare
        label={adding}
        value=""
        options={[["", `${adding}…`], ...free]}
        onChange={(name) => put(pairs.length, fresh(name))}
      />
    </fieldset>
  );
}
