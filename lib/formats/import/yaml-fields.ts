import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml'
import { refuse } from '@/lib/engine/refusal'
import { findFrontmatter, refusingOverflow, TOO_DEEP } from '@/lib/formats/markdown/frontmatter'
import { depthOf, MOST_DEPTH } from '@/lib/formats/markdown/parse'

const MOST_CHARACTERS = 100_000
/** Prose with a colon is often left unquoted, and YAML would then lose the fields after it. */
const UNQUOTED = /^([ -]{0,40}(?:name|title|overview|content): )([^"'[{|>\s].*)$/

/** Runs a reading that parses this YAML, unless the parser would run out of time or stack on it. */
export function withinLimits<Read>(yaml: string, read: () => Read): Read {
  if (yaml.length > MOST_CHARACTERS) refuse('too_large', 'The frontmatter can be at most 100 kB. Shorten it.')
  if (yaml.split('\n').some((line) => depthOf(line) > MOST_DEPTH) || /(?:[[{]\s*){51}/.test(yaml)) {
    refuse('too_large', TOO_DEEP)
  }
  return refusingOverflow(read)
}

export function fieldOf(node: unknown, name: string): unknown {
  if (!isMap(node)) return undefined
  return node.items.find(({ key }) => isScalar(key) && String(key.value).toLowerCase() === name)?.value
}

export function textOf(node: unknown): string | null {
  return isScalar(node) && typeof node.value === 'string' && node.value !== '' ? node.value : null
}

export function listOf(node: unknown): unknown[] {
  return isSeq(node) ? node.items : textOf(node) === null ? [] : [node]
}

/** A file's frontmatter as YAML nodes, which know their lines. */
export interface YamlFields {
  field: (name: string) => unknown
  lineOf: (node: unknown) => number
  faultyLines: number[]
}

/** These files are written by models and never parsed strictly by their own tools, so what can be read is kept. */
export function readYamlFields(lines: string[]): YamlFields {
  const { start, end } = findFrontmatter(lines) ?? { start: 0, end: 0 }
  const firstTag = lines.findIndex((line) => /^<[a-z_]+[ >]/i.test(line))
  const own = lines.slice(start + 1, firstTag > start ? Math.min(end, firstTag) : end)
  const yaml = own
    .map((line) => line.replace(/^\t+/, (tabs) => '  '.repeat(tabs.length)))
    .map((line) =>
      line.replace(UNQUOTED, (whole, key: string, value: string) =>
        value.includes(': ') ? key + JSON.stringify(value) : whole,
      ),
    )
    .join('\n')
  const lineCounter = new LineCounter()
  const { contents, errors } = withinLimits(yaml, () =>
    parseDocument(yaml, { schema: 'failsafe', uniqueKeys: false, prettyErrors: false, logLevel: 'error', lineCounter }),
  )
  if (errors.some(({ code }) => code === 'RESOURCE_EXHAUSTION')) refuse('too_large', TOO_DEEP)
  const lineAt = (offset = 0): number => start + 1 + lineCounter.linePos(offset).line
  return {
    field: (name) => fieldOf(contents, name),
    lineOf: (node) => lineAt(isNode(node) ? node.range?.[0] : 0),
    faultyLines: [...new Set(errors.filter(({ code }) => code !== 'BAD_DQ_ESCAPE').map(({ pos }) => lineAt(pos[0])))],
  }
}
