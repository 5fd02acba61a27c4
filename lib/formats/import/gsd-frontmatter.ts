import type { AuditFinding, ImportedPlan, MustHave } from '@/lib/engine/import/imported-plan'
import { mentionedFiles } from './mentioned-files'
import { pathIn } from './path-shape'
import { unreadable } from './reading'
import { fieldOf, listOf, readYamlFields, textOf } from './yaml-fields'

export interface GsdFrontmatter extends Required<Pick<ImportedPlan, 'criteria' | 'earlierPlans' | 'mustHaves'>> {
  key: string | undefined
  files: { path: string; line: number }[]
  findings: AuditFinding[]
}

/** `02-03`, from that, from `02-auth/02-03-PLAN.md`, or from `3` within phase 02. */
function planKey(text: string, phase: string): string | null {
  const [, ownPhase = phase, plan] =
    /(?:^|\/)(?:(\d{1,3}(?:\.\d{1,2})?)-(?:[a-z][a-z-]*-)?)?(\d{1,3}[a-z]?)(?:-PLAN(?:\.md)?)?$/i.exec(
      text.slice(0, 200),
    ) ?? []
  return plan === undefined ? null : `${ownPhase.replace(/^\d(?!\d)/, '0$&')}-${plan.padStart(2, '0')}`
}

export function readGsdFrontmatter(lines: string[]): GsdFrontmatter {
  const { field: top, lineOf, faultyLines } = readYamlFields(lines)
  const phase = /^\d{1,3}(?:\.\d{1,2})?/.exec(textOf(top('phase')) ?? '')?.[0] ?? ''
  const musts = top('must_haves')
  const mustHave = (node: unknown, path: unknown, pattern: unknown, to?: unknown): MustHave[] => {
    const file = pathIn(textOf(path) ?? '', 'code')
    // It may be a sentence about its files.
    const named = file === null ? mentionedFiles(textOf(path) ?? '', 1).map((each) => each.path) : [file]
    const target = textOf(to)?.startsWith('/') ? null : pathIn(textOf(to) ?? '', 'code')
    const route = textOf(to)?.startsWith('/') ? ({ isToRoute: true } as const) : undefined
    return named
      .slice(0, node === path ? undefined : 1)
      .filter((each) => !each.startsWith('/'))
      .map((each) => ({ line: lineOf(node), path: each, pattern: textOf(pattern), to: target, ...route }))
  }
  return {
    key: (phase && planKey(textOf(top('plan')) ?? '', phase)) || undefined,
    criteria: listOf(fieldOf(musts, 'truths')).flatMap((node) => textOf(node) ?? []),
    earlierPlans: listOf(top('depends_on')).flatMap((node) => {
      const key = planKey(textOf(node) ?? '', phase)
      return key === null ? [] : { key, line: lineOf(node) }
    }),
    files: listOf(top('files_modified')).flatMap((node) => {
      const path = pathIn(textOf(node) ?? '', 'listed')
      return path === null ? [] : { path, line: lineOf(node) }
    }),
    mustHaves: [
      ...listOf(fieldOf(musts, 'artifacts')).flatMap((node) =>
        mustHave(node, fieldOf(node, 'path') ?? node, fieldOf(node, 'contains')),
      ),
      ...listOf(fieldOf(musts, 'key_links')).flatMap((node) =>
        mustHave(node, fieldOf(node, 'from') ?? node, fieldOf(node, 'pattern'), fieldOf(node, 'to')),
      ),
    ],
    findings: faultyLines.map((line) =>
      unreadable(line, lines[line - 1] ?? '', 'is not valid YAML, so part of the frontmatter may be missed.'),
    ),
  }
}
