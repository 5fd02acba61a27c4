import { fileFinding, finding, type AuditFinding, type ImportedPlan } from '@/lib/engine/import/imported-plan'
import { isFinished } from '@/lib/engine/tasks/task'
import { withoutFences } from '@/lib/formats/import/reading'
import { namedSymbols } from '@/lib/grounding/named-symbols'
import { countOf } from '@/lib/text/wording'
import type { AuditSource } from './audit-source'

const MOST_READ = 20
const MOST_NAMES = 40
const MOST_LINES = 5_000
const NAME = '(?:`[^`]{3,200}`|[a-z_]\\w{2,80}\\(\\))'
/** A name that stands by these words is taken to be in the code. */
const RELIED_ON = new RegExp(
  [
    String.raw`\b(?:existing|current|change|update|modify|edit|rename|remove|delete|replace|extend|reuse|refactor|rewrite|fix|inside)[*:]{0,3} (?:the )?(?:\w+ )??${NAME}`,
    String.raw`\bin ${NAME}(?=[,:])`,
    String.raw`${NAME}(?=(?: \w+)? (?:already|currently)\b)`,
  ].join('|'),
  'gi',
)
/** As in `fees.ts:lateFee`. */
const IN_FILE = /(?<=\w\.\w{1,6}::?)[a-z_]\w{2,80}(?=(?:\(\))?`)/gi

function readableFiles(
  { tasks }: ImportedPlan,
  { endingIn }: AuditSource,
): { path: string; line: number; lastLine?: number }[] {
  const open = tasks.filter(({ status }) => !isFinished(status)).flatMap(({ files }) => files)
  return open.flatMap((file) => {
    const places = endingIn(file.path)
    const path = places.length === 1 ? places[0] : places.find((real) => real === file.path)
    return path === undefined || path.endsWith('/') ? [] : { ...file, path }
  })
}

/** Warns of lines that a file does not have. A file that an earlier task changes may have grown by then. */
export async function checkLines(plan: ImportedPlan, source: AuditSource): Promise<AuditFinding[]> {
  const first = new Map(
    readableFiles(plan, source)
      .reverse()
      .map((file) => [file.path, file]),
  )
  const findings: AuditFinding[] = []
  for (const { path, line, lastLine = 0 } of [...first.values()].filter((file) => file.lastLine).slice(-MOST_READ)) {
    const length = (await source.read(path))?.split('\n').length ?? Infinity
    if (lastLine <= length) continue
    const count = countOf((await source.read(path))?.replace(/\n$/, '').split('\n').length ?? 0, 'line')
    findings.push(
      fileFinding(path, 'warning', 'past-the-end', line, `${path} has ${count}, so there is no line ${lastLine}.`),
    )
  }
  return findings
}

/** Warns of a function, class or constant that the plan takes to be there, and that no file holds. */
export async function checkSymbols(
  plan: ImportedPlan,
  source: AuditSource,
  text: string,
  ofPaths: AuditFinding[],
): Promise<AuditFinding[]> {
  if (plan.tasks.every(({ status }) => isFinished(status))) return []
  const lines = text.split(/\r\r?\n|\r|\n/, MOST_LINES).map((line) => line.slice(0, 2_000))
  const relied = new Map<string, number>()
  for (const [at, line] of withoutFences(lines).entries()) {
    const task = plan.tasks.findLast((each) => each.line <= at + 1)
    if (task && isFinished(task.status)) continue
    const inFiles = /^\W*modify\b/i.test(line) ? (line.match(IN_FILE) ?? []) : []
    const passages = [...(line.match(RELIED_ON) ?? []), ...inFiles.map((name) => `\`${name}\``)]
    for (const { name } of namedSymbols(passages)) if (!relied.has(name)) relied.set(name, at + 1)
  }
  // One task may change what another adds, which only the whole text shows.
  const isNew = new Set(
    relied.size === 0
      ? []
      : namedSymbols([lines.join('\n')]).flatMap(({ name, declaredNew }) => (declaredNew ? name : [])),
  )
  let absent = [...relied.keys()].filter((name) => !isNew.has(name)).slice(0, MOST_NAMES)
  // Most are in the files that the plan names or meant to name, which spares a search of all the others.
  const likely = [
    ...readableFiles(plan, source).map(({ path }) => path),
    ...ofPaths.flatMap((each) => each.suggestions),
  ]
  for (const path of [...new Set(likely)].slice(0, MOST_READ)) {
    const content = absent.length > 0 && !/\.mdx?$/.test(path) ? await source.read(path) : null
    absent = absent.filter((name) => !content?.includes(name))
  }
  return (absent.length > 0 ? await source.lacks(absent) : []).map((name) =>
    finding(
      'warning',
      'missing-symbol',
      relied.get(name) ?? 1,
      `${name} is not in the code. Correct the name, or say that it is new.`,
    ),
  )
}
