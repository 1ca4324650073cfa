// Parses JSON for the rig reader. jsonc-parser gives the place of each fault, which JSON.parse
// does only in some browsers.
import { printParseErrorCode, visit } from 'jsonc-parser';
import type { Module } from './module.js';

/** yure_json_type. */
const enum JsonType {
  Null,
  Bool,
  Number,
  String,
  Array,
  Object,
}

/** UTF-8 cannot hold half of a surrogate pair. */
const UNREADABLE = /\p{Cs}/u;

function typeOf(value: unknown): JsonType {
  if (typeof value === 'string') return JsonType.String;
  if (typeof value === 'number') return JsonType.Number;
  return value === null ? JsonType.Null : JsonType.Bool;
}

function faultIn(value: unknown): string | undefined {
  if (typeof value === 'string' && UNREADABLE.test(value)) return 'invalid \\u escape';
  return typeof value === 'number' && !Number.isFinite(value) ? 'number too large' : undefined;
}

/** "ValueExpected" becomes "value expected". */
function asWords(code: string): string {
  return code.replace(/\B[A-Z]/g, ' $&').toLowerCase();
}

/** Hands each value to the module in document order, or the first fault. True if all was well. */
export function feedJson(module: Module, text: string): boolean {
  let failed = false;
  let key: string | undefined;

  function fail(cause: string | undefined, line: number, column: number): void {
    if (cause === undefined || failed) return;
    failed = true;
    module.lend([cause], (at) => module.exports.json_fail(line + 1, column + 1, at));
  }

  function add(type: JsonType, value?: unknown): void {
    const string = typeof value === 'string' ? value : undefined;
    if (!failed)
      module.lend([key, string], (keyAt, stringAt) =>
        module.exports.json_add(
          keyAt,
          type,
          string === undefined ? Number(value ?? 0) : 0,
          stringAt,
        ),
      );
    key = undefined;
  }

  function close(): void {
    if (!failed) module.exports.json_close();
  }

  visit(
    text,
    {
      onObjectBegin: () => add(JsonType.Object),
      onArrayBegin: () => add(JsonType.Array),
      onObjectEnd: close,
      onArrayEnd: close,
      onObjectProperty(name, _offset, _length, line, column) {
        fail(faultIn(name), line, column);
        key = name;
      },
      onLiteralValue(value: unknown, _offset, _length, line, column) {
        fail(faultIn(value), line, column);
        add(typeOf(value), value);
      },
      onError: (code, _offset, _length, line, column) =>
        fail(asWords(printParseErrorCode(code)), line, column),
    },
    { disallowComments: true },
  );
  return !failed;
}
