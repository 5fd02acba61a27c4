import { countOf, listOf } from '@/lib/text/wording'
import type { Evidence } from '@/lib/engine/gates/evidence'
import type { ImportedPlan } from '@/lib/engine/import/imported-plan'
import { formatName } from '@/lib/formats/import/formats'

export function auditJson({ format, tasks, findings, tags }: ImportedPlan, evidence: Evidence | null): object {
  const listed = tasks.map(({ id, title, status, dependencies, files }) => ({
    id,
    title,
    done: status === 'completed',
    dependencies,
    files: files.map(({ path, intent }) => ({ path, intent })),
  }))
  const judged = evidence && {
    confidence: evidence.verdict.confidence,
    reasons: evidence.reasons.map(({ text }) => text),
    verdicts: evidence.review?.files.map(({ path, intent, standing, reason }) => ({ path, intent, standing, reason })),
  }
  return { format, ...(tags && { tag: tags.chosen, tags: tags.all }), tasks: listed, findings, ...judged }
}

/** A line a finding, in the form that editors and CI logs link to its place. */
export function auditText(
  { format, tasks, findings, tags }: ImportedPlan,
  file: string,
  commit: string | null,
  evidence: Evidence | null,
): string {
  const errors = findings.filter(({ severity }) => severity === 'error').length
  const done = tasks.filter(({ status }) => status === 'completed').length
  // Some formats have no place for a criterion, and a line for each of their tasks would bury the rest.
  const unproven = findings.filter(({ code }) => code === 'no-criterion')
  const isFolded = unproven.length > 3
  return [
    ...findings
      .filter(({ code }) => !isFolded || code !== 'no-criterion')
      .map(({ line, severity, message, suggestions, code }) => {
        const offer = suggestions.length > 0 ? ` Did you mean ${suggestions.join(' or ')}?` : ''
        return `${file}:${line}: ${severity}: ${message}${offer} [${code}]`
      }),
    ...(isFolded
      ? [
          `${file}: warning: ${unproven.length} tasks have no criterion, on lines ${listOf(unproven.map(({ line }) => String(line)))}. [no-criterion]`,
        ]
      : []),
    `${formatName(format)}: ${countOf(tasks.length, 'task')}, ${done} done. ${countOf(errors, 'error')}, ${countOf(findings.length - errors, 'warning')}.`,
    ...(tags && tags.all.length > 1
      ? [
          `Only the tag ${tags.chosen} was read. Choose another with --tag: ${listOf(
            tags.all.filter((tag) => tag !== tags.chosen),
            Infinity,
          )}.`,
        ]
      : []),
    commit === null
      ? 'Paths were not checked. Add --repo to check them.'
      : `Paths were checked at ${commit.slice(0, 12)}.`,
    ...(evidence
      ? [`Confidence: ${evidence.verdict.confidence}. ${evidence.reasons.map(({ text }) => text).join(' ')}`]
      : []),
  ].join('\n')
}
