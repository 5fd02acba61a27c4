import { z } from 'zod'
import type { Evidence, FileMatch, Impact } from '@/lib/engine/gates/evidence'
import { GATES, type GateId } from '@/lib/engine/gates/gate'
import { afterDismissals, STANDINGS } from '@/lib/engine/gates/review'
import { confidence, file, named, texts } from './shapes'

const match = z.object({
  path: z.string(),
  reasons: texts,
  line: z.int().nullable(),
  definition: z.string().nullable().describe('The function or class at that line.'),
})

const found = z.object({
  commit: z.string().nullable(),
  confidence,
  reasons: texts,
  files: z.array(match),
  closest: z.array(match).describe('Where no file matched, those that came nearest.'),
  commits: z
    .array(
      z.object({
        commit: z.string(),
        subject: z.string(),
        date: z.string(),
        files: texts,
        fileCount: z.int(),
        reasons: texts,
      }),
    )
    .describe('Past changes like this one, each with its first few files.'),
  attachPoints: z
    .array(z.object({ path: z.string(), kind: z.string() }))
    .describe('Where a feature with no precedent can be joined on.'),
  sharpen: texts.describe('What would give a better result.'),
  warnings: texts.describe('Each starts with the name or path that it is about.'),
  failedSources: z.array(z.object({ source: z.string(), reason: z.string() })),
})
export const codeSearchShape = named('CodeSearch', found)

const impactedFile = z.object({
  ...file.shape,
  risk: confidence,
  reasons: texts,
  importers: z.object({ direct: z.int(), transitive: z.int(), nearest: texts }),
  tests: texts,
  missingCompanions: texts.describe('Files that usually change with it, and are not in the plan.'),
  owners: texts,
})

export const evidenceShape = named(
  'Evidence',
  z.object({
    gate: z.enum(GATES),
    ...found.shape,
    verdicts: z
      .array(z.object({ unit: z.string(), ...file.shape, standing: z.enum(STANDINGS), reason: z.string() }))
      .describe('One for each planned file, from the gate after the Design on.'),
    omissions: z
      .array(z.object({ unit: z.string(), ...file.shape, likely: z.boolean(), reason: z.string() }))
      .describe('Files that the design may have left out, best first.'),
    contradictions: z.array(z.object({ kind: z.string(), subject: z.string(), message: z.string() })),
    refuted: z.array(z.object({ unit: z.string(), ...file.shape, reason: z.string(), suggestions: z.array(file) })),
    impact: z
      .object({ planned: z.int(), dependents: z.int(), tests: z.int(), files: z.array(impactedFile) })
      .nullable()
      .describe('What the planned files reach. Only the last gate’s full check has it.'),
    plans: z.array(z.object({ id: z.string(), title: z.string() })).describe('Earlier plans like this one.'),
    web: z.array(z.object({ title: z.string(), url: z.string(), snippet: z.string() })),
  }),
)
export type EvidenceShape = z.output<typeof evidenceShape>

function presentMatch({ path, reasons, excerpt }: FileMatch): z.output<typeof match> {
  return { path, reasons, line: excerpt?.startLine ?? null, definition: excerpt?.definition ?? null }
}

export function presentFound(evidence: Evidence): z.output<typeof found> {
  const { verdict, reasons, files, closest, commits, newGround, sharpen, warnings, sources } = evidence
  return {
    commit: verdict.commit,
    confidence: verdict.confidence,
    reasons: reasons.map(({ text }) => text),
    files: files.map(presentMatch),
    closest: closest.map(presentMatch),
    commits: commits.map(({ id, ...rest }) => ({ commit: id, ...rest })),
    attachPoints: newGround?.attachPoints ?? [],
    sharpen,
    warnings: warnings.map(({ subject, message }) => `${subject}: ${message}`),
    failedSources: sources.flatMap(({ source, status, reason }) =>
      status === 'failed' ? { source, reason: reason ?? '' } : [],
    ),
  }
}

function presentImpact({ files, total: { planned, dependents, tests } }: Impact): EvidenceShape['impact'] {
  return {
    planned,
    dependents,
    tests,
    files: files.map((each) => ({
      path: each.path,
      intent: each.intent,
      risk: each.risk.level,
      reasons: each.risk.reasons,
      importers: each.importers,
      tests: each.tests,
      missingCompanions: each.missingCompanions.map(({ path }) => path),
      owners: each.owners,
    })),
  }
}

export function presentEvidence(gate: GateId, evidence: Evidence, dismissed?: string[]): EvidenceShape {
  const review = evidence.review && afterDismissals(evidence.review, dismissed)
  return {
    gate,
    ...presentFound(evidence),
    verdicts: (review?.files ?? []).map(({ unitLabel: unit, path, intent, standing, reason }) => ({
      unit,
      path,
      intent,
      standing,
      reason,
    })),
    omissions: (review?.omissions ?? []).map(({ unitLabel: unit, path, intent, isLikely: likely, reason }) => ({
      unit,
      path,
      intent,
      likely,
      reason,
    })),
    contradictions: (review?.contradictions ?? []).map(({ kind, subject, message }) => ({ kind, subject, message })),
    refuted: (evidence.claims ?? [])
      .filter(({ status }) => status === 'refuted')
      .map(({ unitLabel: unit, path, intent, reason, fixes }) => ({
        unit,
        path,
        intent,
        reason,
        suggestions: fixes.flatMap(({ to }) => (to ? { path: to.path, intent: to.intent } : [])),
      })),
    impact: evidence.impact && presentImpact(evidence.impact),
    plans: evidence.plans.map(({ key, title }) => ({ id: key, title })),
    web: evidence.web,
  }
}
