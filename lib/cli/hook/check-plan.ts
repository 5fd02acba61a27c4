import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { checkFileSize, type AuditFinding, type ImportedPlan } from '@/lib/engine/import/imported-plan'
import { auditPlan } from '@/lib/grounding/audit/audit-plan'
import type { Place } from './place'

/** Audits a plan against the files as they are now, since that is what the agent saw. */
export async function checkPlan(text: string, { root, head, files, cwd }: Place): Promise<ImportedPlan> {
  checkFileSize(Buffer.byteLength(text))
  const plan = await auditPlan({
    text,
    repository: { gitDir: root, commit: head, path: null, workTreeFiles: await files },
  })
  // Git lists no file that it ignores, and an agent that works in a folder may write its paths from there.
  const isThere = ({ code, path }: AuditFinding): boolean =>
    code === 'missing-path' && path !== undefined && [root, cwd].some((from) => existsSync(resolve(from, path)))
  return { ...plan, findings: plan.findings.filter((each) => !isThere(each)) }
}
