/** No message here repeats an address as it was typed, since it may hold a password. */
import { createPrivateKey, X509Certificate } from "node:crypto";
import { InputError, quote } from "../../shared/engine/errors.ts";
import { decodeText } from "../../shared/text/decode.ts";
import { DEFAULT_PREFIX, type NatsLogin, type NatsOptions } from "../cluster/nats.ts";
import type { Flag, ParsedArgs } from "./command.ts";
import { readInput } from "./input_file.ts";

const DEFAULT_PORT = 4222;
const LARGEST_FILE = 1 << 20;
const NKEY_SEED = /^\s*(SU[A-Z2-7]{56})\s*$/m;

export const NATS_FLAGS: Readonly<Record<string, Flag>> = {
  nats: {
    value: "URL",
    help: "The NATS server, as nats://HOST:PORT or tls://HOST:PORT, or a list.",
  },
  "nats-creds": { value: "FILE", help: "A NATS credentials file, or a file with an NKey seed." },
  "nats-ca": { value: "FILE", help: "The authority that signed the NATS server's certificate." },
  "nats-cert": { value: "FILE", help: "A client certificate for NATS." },
  "nats-key": { value: "FILE", help: "That certificate's private key." },
  "nats-prefix": {
    value: "NAME",
    help: `Keeps groups that share a NATS apart. Default: ${DEFAULT_PREFIX}.`,
  },
};

function readAddress(text: string): { server: string; tls: boolean; login?: NatsLogin } {
  const malformed = new InputError(
    "Cannot read --nats: expected nats://HOST:PORT or tls://HOST:PORT, or several with commas " +
      "between. Percent-encode a password in it, or set HOIK_NATS_USER and HOIK_NATS_PASSWORD.",
  );
  const url = URL.parse(text);
  if (url === null || !/^(nats|tls):$/.test(url.protocol)) throw malformed;
  const rest = url.pathname.slice(1) + url.search + url.hash;
  if (rest !== "" || !/^([\w.-]+|\[.+\])$/.test(url.hostname)) throw malformed;
  const server = `${url.hostname}:${url.port || DEFAULT_PORT}`;
  const tls = url.protocol === "tls:";
  try {
    const [user, pass] = [url.username, url.password].map(decodeURIComponent);
    return { server, tls, login: pass ? { user, pass } : user ? { token: user } : undefined };
  } catch {
    throw malformed;
  }
}

function loginFromEnvironment(): NatsLogin | undefined {
  const [user, pass, token] = ["USER", "PASSWORD", "TOKEN"]
    .map((name) => Deno.env.get(`HOIK_NATS_${name}`));
  if (!user && !pass) return token ? { token } : undefined;
  if (user && pass && !token) return { user, pass };
  throw new InputError("Set both HOIK_NATS_USER and HOIK_NATS_PASSWORD, or only HOIK_NATS_TOKEN.");
}

/** The text of the file that a flag names, if it has what `pattern` looks for. */
function readFlagFile(given: ParsedArgs, flag: string, pattern: RegExp, what: string) {
  const path = given.text(flag);
  if (path === undefined) return undefined;
  if (pattern.test(path)) throw new InputError(`--${flag} takes a file's path, not its contents.`);
  return readInput(path, LARGEST_FILE, (bytes) => {
    const text = decodeText(bytes);
    if (pattern.test(text)) return text;
    throw new InputError(`Cannot use it for --${flag}: expected ${what}.`);
  });
}

function loginFromFile(given: ParsedArgs): NatsLogin | undefined {
  const text = readFlagFile(given, "nats-creds", NKEY_SEED, "a .creds file or a user's NKey seed");
  if (text === undefined) return undefined;
  return text.includes("NATS USER JWT") ? { creds: text } : { seed: NKEY_SEED.exec(text)![1] };
}

function belongTogether(cert: string, key: string): boolean {
  try {
    return new X509Certificate(cert).checkPrivateKey(createPrivateKey(key));
  } catch {
    return false;
  }
}

function certificates(given: ParsedArgs): NatsOptions["tls"] {
  const [ca, cert] = ["nats-ca", "nats-cert"]
    .map((flag) => readFlagFile(given, flag, /BEGIN CERTIFICATE/, "a certificate in PEM"));
  const key = readFlagFile(given, "nats-key", /BEGIN (EC |RSA )?PRIVATE KEY/, "a plain key in PEM");
  if (!cert !== !key) throw new InputError("Give --nats-cert and --nats-key together.");
  if (cert && key && !belongTogether(cert, key)) {
    throw new InputError(
      "The key in --nats-key does not belong to the certificate in --nats-cert.",
    );
  }
  return ca || cert ? { ca, cert, key } : undefined;
}

/** What the flags and the environment say about NATS, or nothing without `--nats`. */
export function natsOptions(given: ParsedArgs): NatsOptions | undefined {
  if (!given.has("nats")) {
    const stray = Object.keys(NATS_FLAGS).find((flag) => given.has(flag));
    if (stray !== undefined) throw new InputError(`--${stray} needs --nats URL.`);
    return undefined;
  }
  const prefix = given.text("nats-prefix") ?? DEFAULT_PREFIX;
  if (!/^[a-z\d][a-z\d-]{0,31}$/i.test(prefix)) {
    throw new InputError(
      `Cannot use ${
        quote(prefix)
      } as --nats-prefix: expected up to 32 letters, digits and hyphens.`,
    );
  }
  // Only a comma before a scheme divides the list, so that half a password never becomes a host.
  const addresses = given.all("nats").flatMap((list) => list.split(/,\s*(?=\w+:\/\/)/))
    .map(readAddress);
  const logins = [loginFromFile(given), ...addresses.map(({ login }) => login)].filter(Boolean);
  if (new Set(logins.map((login) => JSON.stringify(login))).size > 1) {
    throw new InputError("--nats and --nats-creds name different credentials: give one set.");
  }
  return {
    servers: addresses.map(({ server }) => server),
    prefix,
    login: logins[0] ?? loginFromEnvironment(),
    tls: certificates(given) ?? (addresses.some(({ tls }) => tls) ? {} : undefined),
  };
}
