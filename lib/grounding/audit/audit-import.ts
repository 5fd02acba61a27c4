import { checkFileSize, MOST_FILE_BYTES, type AuditedImport } from '@/lib/engine/import/imported-plan'
import { refuse, Refused, type Result } from '@/lib/engine/refusal'
import { planFileText } from '@/lib/formats/plan-file-text'
import { blobName } from '@/lib/repo/git/list-tree'
import { readBlobs } from '@/lib/repo/git/read-blobs'
import { isSecretPath, maskSecrets } from '@/lib/text/secrets'
import { auditPlan } from './audit-plan'

export interface ImportRequest {
  gitDir: string
  commit: string
  name: string | null
  /** Null for the repository's own file of that name. */
  text: string | null
  tag?: string
}

async function readPlanFile({ gitDir, commit, name }: ImportRequest): Promise<string> {
  if (isSecretPath(name ?? '')) refuse('invalid', 'This file may hold secrets, so it is not read. Choose a plan.')
  const blob = await blobName(gitDir, commit, name ?? '')
  for await (const { size, content } of readBlobs(gitDir, [blob], { maxBytes: MOST_FILE_BYTES })) {
    checkFileSize(size)
    if (content) return maskSecrets(planFileText(content))
  }
  refuse('not_found', 'The repository no longer has this file. Choose another.')
}

/** A refusal is returned, since an error loses its class on its way out of a thread. */
export async function auditImport(request: ImportRequest): Promise<Result<AuditedImport>> {
  const { gitDir, commit, name, text, tag } = request
  try {
    const repository = { gitDir, commit, path: text === null ? name : null }
    return {
      ok: true,
      value: { ...(await auditPlan({ text: text ?? (await readPlanFile(request)), repository, tag })), commit },
    }
  } catch (error) {
    if (error instanceof Refused) return { ok: false, refusal: error.refusal }
    throw error
  }
}
