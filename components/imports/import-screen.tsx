'use client'

import { useQueryState } from 'nuqs'
import type { ReactNode } from 'react'
import { NoRepository } from '@/components/board/no-repository'
import { useWorkspace } from '@/components/shell/use-workspace'
import { PageHeader } from '@/components/ui/page-header'
import { useLoaded } from '@/lib/client/use-read'
import { ChoosePlan } from './choose-plan'
import { ImportResult } from './import-result'

/** Audits another tool's plan, and offers to put it on the board. */
export function ImportScreen(): ReactNode {
  const { slug: workspace } = useWorkspace()
  const [importId] = useQueryState('id')
  const repositories = useLoaded('repositories', { workspace })
  return (
    <>
      <PageHeader title="Import" />
      {importId ? (
        <ImportResult key={importId} importId={importId} />
      ) : repositories.length > 0 ? (
        <ChoosePlan />
      ) : (
        <NoRepository />
      )}
    </>
  )
}
