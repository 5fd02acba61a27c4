import { existsSync } from 'node:fs'
import { relative, resolve, sep } from 'node:path'
import { refuse, Refused } from '@/lib/engine/refusal'
import { planFileText } from '@/lib/formats/plan-file-text'
import { auditPlan, type AuditRequest } from '@/lib/grounding/audit/audit-plan'
import { summaryPathOf } from '@/lib/grounding/audit/related-files'
import { GitError } from '@/lib/repo/git/git-error'
import { resolveCommit } from '@/lib/repo/git/resolve-commit'
import { askBoard } from './ask-board'
import type { AuditOptions } from './audit'
import { auditJson, auditText } from './audit-report'
import { printable, readBytes } from './plan-file'

async function repositoryOf(file: string, { repo, rev }: AuditOptions): Promise<AuditRequest['repository']> {
  if (repo === undefined) return rev === undefined ? null : refuse('invalid', '--rev needs --repo. Add --repo DIR.')
  const gitDir = resolve(repo)
  const path = relative(gitDir, resolve(file)).replaceAll(sep, '/')
  return { gitDir, commit: await resolveCommit(gitDir, rev ?? 'HEAD'), path }
}

export async function runAudit(
  file: string,
  options: AuditOptions,
): Promise<{ stdout: string; stderr: string; exitCode: number }> {
  const name = file === '-' ? 'Standard input' : file
  try {
    const text = planFileText(await readBytes(file))
    const repository = await repositoryOf(file, options)
    // At a named revision, only what that revision holds counts.
    const hasSummary = options.rev === undefined && existsSync(summaryPathOf(file) ?? '')
    const plan = await auditPlan({ text, repository, hasSummary })
    if (options.server !== undefined) plan.findings.unshift(...(await askBoard(text, options.server, options.token)))
    return {
      stdout: `${options.json ? auditJson(plan) : printable(auditText(plan, name, repository?.commit ?? null))}\n`,
      stderr: '',
      exitCode: plan.findings.some(({ severity }) => severity === 'error') ? 1 : 0,
    }
  } catch (error) {
    if (!(error instanceof Refused || error instanceof GitError)) throw error
    return { stdout: '', stderr: printable(`${name}: ${error.message}\n`), exitCode: 2 }
  }
}
