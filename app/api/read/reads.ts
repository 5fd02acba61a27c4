import type { Operation } from '@/lib/server/operations/operation'
import { accountReads } from './account-reads'
import { collaborationReads } from './collaboration-reads'
import { historyReads } from './history-reads'
import { importReads } from './import-reads'
import { modelReads } from './model-reads'
import { planReads } from './plan-reads'
import { publishingReads } from './publishing-reads'
import { repositoryReads } from './repository-reads'
import { tokenReads } from './token-reads'

/** Every operation that the browser may call with GET. None of them changes anything. */
const reads = {
  ...accountReads,
  ...collaborationReads,
  ...historyReads,
  ...importReads,
  ...modelReads,
  ...planReads,
  ...publishingReads,
  ...repositoryReads,
  ...tokenReads,
}

export type ReadName = keyof typeof reads
export type ReadInput<Name extends ReadName> = Parameters<(typeof reads)[Name]['perform']>[1]
export type ReadOutput<Name extends ReadName> = Awaited<ReturnType<(typeof reads)[Name]['perform']>>

export function isReadName(name: string): name is ReadName {
  return Object.hasOwn(reads, name)
}

export function readNamed<Name extends ReadName>(name: Name): Operation<ReadInput<Name>, ReadOutput<Name>> {
  return reads[name] as Operation<ReadInput<Name>, ReadOutput<Name>>
}
