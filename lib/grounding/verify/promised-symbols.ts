import type { PromisedSymbol } from '@/lib/engine/tasks/commits'
import { namedSymbols } from '@/lib/grounding/named-symbols'
import { isPlainName } from '@/lib/repo/git/path-names'
import { readBlobs } from '@/lib/repo/git/read-blobs'
import { decode } from '@/lib/text/decode'

const MOST_SYMBOLS = 10
const MOST_BYTES = 2_000_000

/** The functions, classes and the like that a task's words say it adds. */
export function promisedNames(passages: (string | null)[]): string[] {
  return namedSymbols(passages.filter((passage) => passage !== null))
    .flatMap(({ name, declaredNew }) => (declaredNew ? name : []))
    .slice(0, MOST_SYMBOLS)
}

/** Gives a way to look for names in some of a commit's files. */
export async function symbolFinder(
  gitDir: string,
  commit: string,
  paths: string[],
  signal?: AbortSignal,
): Promise<(names: string[]) => PromisedSymbol[]> {
  const blobs = [...new Set(paths)].filter(isPlainName).map((path) => `${commit}:${path}`)
  const words = new Set<string>()
  for await (const { content } of readBlobs(gitDir, blobs, { maxBytes: MOST_BYTES, signal }))
    for (const word of (content && decode(content))?.text.match(/[\w$]+/g) ?? []) words.add(word)
  return (names) => names.map((name) => ({ name, found: words.has(name) }))
}
