import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, type Document } from 'yaml'
import type { AuditFinding, ImportedPlan, MustHave } from '@/lib/engine/import/imported-plan'
import { refuse } from '@/lib/engine/refusal'
import { findFrontmatter, TOO_DEEP } from '@/lib/formats/markdown/frontmatter'
import { withinLimits } from './frontmatter-limits'
import { pathIn } from './path-shape'
import { unreadable } from './reading'

export interface GsdFrontmatter extends Required<Pick<ImportedPlan, 'criteria' | 'earlierPlans' | 'mustHaves'>> {
  key: string | undefined
  files: { path: string; line: number }[]
  findings: AuditFinding[]
}

function parseYaml(yaml: string, lineCounter: LineCounter): Document {
  return parseDocument(yaml, {
    schema: 'failsafe',
    uniqueKeys: false,
    prettyErrors: false,
    logLevel: 'error',
    lineCounter,
  })
}

function field(node: unknown, name: string): unknown {
  if (!isMap(node)) return undefined
  return node.items.find(({ key }) => isScalar(key) && String(key.value).toLowerCase() === name)?.value
}

function textOf(node: unknown): string | null {
  return isScalar(node) && typeof node.value === 'string' && node.value !== '' ? node.value : null
}

function listOf(node: unknown): unknown[] {
  return isSeq(node) ? node.items : textOf(node) === null ? [] : [node]
}

/** `02-03`, from that, from `02-auth/02-03-PLAN.md`, or from `3` within phase 02. */
function planKey(text: string, phase: string): string | null {
  const [, ownPhase = phase, plan] =
    /(?:^|\/)(?:(\d{1,3}(?:\.\d{1,2})?)-(?:[a-z][a-z-]*-)?)?(\d{1,3}[a-z]?)(?:-PLAN(?:\.md)?)?$/i.exec(
      text.slice(0, 200),
    ) ?? []
  return plan === undefined ? null : `${ownPhase.replace(/^\d(?!\d)/, '0$&')}-${plan.padStart(2, '0')}`
}

/** These files are written by models and never parsed strictly by their own tool, so what can be read is kept. */
export function readGsdFrontmatter(lines: string[]): GsdFrontmatter {
  const { start, end } = findFrontmatter(lines) ?? { start: 0, end: 0 }
  const firstTag = lines.findIndex((line) => /^<[a-z_]+[ >]/i.test(line))
  const own = lines.slice(start + 1, firstTag > start ? Math.min(end, firstTag) : end)
  const yaml = own.map((line) => line.replace(/^\t+/, (tabs) => '  '.repeat(tabs.length))).join('\n')
  const lineCounter = new LineCounter()
  const { contents, errors } = withinLimits(yaml, () => parseYaml(yaml, lineCounter))
  if (errors.some(({ code }) => code === 'RESOURCE_EXHAUSTION')) refuse('too_large', TOO_DEEP)
  const lineAt = (offset = 0): number => start + 1 + lineCounter.linePos(offset).line
  const lineOf = (node: unknown): number => lineAt(isNode(node) ? node.range?.[0] : 0)

  const phase = /^\d{1,3}(?:\.\d{1,2})?/.exec(textOf(field(contents, 'phase')) ?? '')?.[0] ?? ''
  const musts = field(contents, 'must_haves')
  const mustHave = (node: unknown, path: unknown, pattern: unknown, to?: unknown): MustHave[] => {
    const file = pathIn(textOf(path) ?? '', 'code')
    const target = pathIn(textOf(to) ?? '', 'code')
    const route = textOf(to)?.startsWith('/') ? ({ isToRoute: true } as const) : undefined
    return file === null ? [] : [{ line: lineOf(node), path: file, pattern: textOf(pattern), to: target, ...route }]
  }
  const faulty = errors.filter(({ code }) => code !== 'BAD_DQ_ESCAPE').map(({ pos }) => lineAt(pos[0]))
  return {
    key: (phase && planKey(textOf(field(contents, 'plan')) ?? '', phase)) || undefined,
    criteria: listOf(field(musts, 'truths')).flatMap((node) => textOf(node) ?? []),
    earlierPlans: listOf(field(contents, 'depends_on')).flatMap((node) => {
      const key = planKey(textOf(node) ?? '', phase)
      return key === null ? [] : { key, line: lineOf(node) }
    }),
    files: listOf(field(contents, 'files_modified')).flatMap((node) => {
      const path = pathIn(textOf(node) ?? '', 'listed')
      return path === null ? [] : { path, line: lineOf(node) }
    }),
    mustHaves: [
      ...listOf(field(musts, 'artifacts')).flatMap((node) =>
        mustHave(node, field(node, 'path') ?? node, field(node, 'contains')),
      ),
      ...listOf(field(musts, 'key_links')).flatMap((node) =>
        mustHave(node, field(node, 'from'), field(node, 'pattern'), field(node, 'to')),
      ),
    ],
    findings: [...new Set(faulty)].map((line) =>
      unreadable(line, lines[line - 1] ?? '', 'is not valid YAML, so part of the frontmatter may be missed.'),
    ),
  }
}
