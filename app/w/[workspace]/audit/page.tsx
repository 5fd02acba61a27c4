import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { call } from '@/app/_server/call'
import { Hydrated, load } from '@/app/_server/load'
import { AuditLog } from '@/components/audit-log/audit-log'
import { auditQueryOf } from '@/components/audit-log/audit-query'
import { readKey } from '@/lib/client/read-key'
import { listAuditLog } from '@/lib/server/audit-log/read-audit-log'

export const metadata: Metadata = { title: 'Audit log' }

export default async function AuditPage({
  params,
  searchParams,
}: {
  params: Promise<{ workspace: string }>
  searchParams: Promise<Record<string, string | string[] | undefined>>
}): Promise<ReactNode> {
  const [{ workspace }, search] = await Promise.all([params, searchParams])
  const input = { workspace, ...auditQueryOf((name) => [search[name]].flat()[0]) }
  const [choices, page] = await Promise.all([load('auditChoices', { workspace }), call(listAuditLog, input)])
  // A wrong filter in the address is explained beside the filters, where it can be cleared.
  const reads = page.ok ? [choices, { key: readKey('audit', input), data: page.value }] : [choices]
  return (
    <Hydrated reads={reads}>
      <AuditLog />
    </Hydrated>
  )
}
