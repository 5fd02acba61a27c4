import { existsSync } from 'node:fs'
import { relative, resolve, sep } from 'node:path'
import { z } from 'zod'
import { errorMessage } from '@/lib/cli/launch-error'
import { refuse, Refused } from '@/lib/engine/refusal'
import { planFileText } from '@/lib/formats/plan-file-text'
import { auditPlan } from '@/lib/grounding/audit/audit-plan'
import type { AuditPlace } from '@/lib/grounding/audit/audit-source'
import { judgePlan } from '@/lib/grounding/audit/judge-plan'
import { summaryPathOf } from '@/lib/grounding/audit/related-files'
import { GitError } from '@/lib/repo/git/git-error'
import { resolveCommit } from '@/lib/repo/git/resolve-commit'
import { askBoard } from './ask-board'
import { auditJson, auditText } from './audit-report'
import { parsed, placeFields, requestText, runBatch, type Answered, type Output } from './batch'
import { localSnapshots, unlessTooLarge, type OpenLocal } from './local-snapshots'
import { printable, readBytes } from './plan-file'

const UNCHECKED = 2

const batchLine = z.object(
  {
    ...placeFields,
    plan: z.string('"plan" must be the path of a plan’s file.').min(1, '"plan" must not be empty.'),
    request: requestText('request').nullish(),
  },
  'Each line must be an object with "id", "repo", "commit", "plan" and "request".',
)

async function repositoryOf(
  file: string,
  { repo, rev, request }: AuditOptions,
): Promise<(AuditPlace & { commit: string }) | null> {
  if (repo === undefined) {
    if (rev === undefined && request === undefined) return null
    refuse('invalid', `${rev === undefined ? '--request' : '--rev'} needs --repo. Add --repo DIR.`)
  }
  const gitDir = resolve(repo)
  const path = relative(gitDir, resolve(file)).replaceAll(sep, '/')
  return { gitDir, commit: await resolveCommit(gitDir, rev ?? 'HEAD'), path }
}

const nameOf = (file: string): string => (file === '-' ? 'Standard input' : file)

async function auditFile(file: string, options: AuditOptions, open: OpenLocal): Promise<Required<Answered>> {
  const { request } = options
  const fault = requestText('request').optional().safeParse(request).error?.issues[0]
  if (fault) refuse('invalid', fault.message)
  const text = planFileText(await readBytes(file))
  const repository = await repositoryOf(file, options)
  // At a named revision, only what that revision holds counts.
  const hasSummary = options.rev === undefined && existsSync(summaryPathOf(file) ?? '')
  const plan = await auditPlan({ text, repository, hasSummary, tag: options.tag })
  // Paths need no index, so they are checked even in a repository that is too large for one.
  const snapshot = repository && (await unlessTooLarge(open(repository.gitDir, repository.commit)))
  const judged =
    snapshot && (await judgePlan(plan, { name: file, text, request }, { snapshot, gitDir: repository.gitDir }))
  plan.findings.push(...(judged?.findings ?? []))
  if (options.server !== undefined) plan.findings.unshift(...(await askBoard(text, options.server, options.token)))
  const evidence = judged?.evidence ?? null
  return {
    json: auditJson(plan, evidence),
    text: printable(auditText(plan, nameOf(file), repository?.commit ?? null, evidence)),
    exitCode: plan.findings.some(({ severity }) => severity === 'error') ? 1 : 0,
  }
}

export async function runAudit(
  file: string,
  options: AuditOptions,
): Promise<{ stdout: string; stderr: string; exitCode: number }> {
  try {
    const { json, text, exitCode } = await auditFile(file, options, localSnapshots())
    return { stdout: `${options.json ? JSON.stringify(json, null, 2) : text}\n`, stderr: '', exitCode }
  } catch (error) {
    if (!(error instanceof Refused || error instanceof GitError)) throw error
    return { stdout: '', stderr: printable(`${nameOf(file)}: ${error.message}\n`), exitCode: UNCHECKED }
  }
}

/** Returns the highest exit code of the batch's plans. */
export async function runAuditBatch(batch: string, options: AuditOptions, output: Output): Promise<number> {
  const open = localSnapshots()
  try {
    return await runBatch(batch, { json: options.json ?? false, failureCode: UNCHECKED }, output, (value) => {
      const { plan, repo, commit, request } = parsed(batchLine, value)
      return auditFile(plan, { ...options, repo, rev: commit, request: request ?? undefined }, open)
    })
  } catch (error) {
    output.complain(errorMessage(error))
    return UNCHECKED
  }
}

export interface AuditOptions {
  repo?: string
  rev?: string
  request?: string
  tag?: string
  batch?: string
  json?: boolean
  server?: string
  token?: string
}
