'use client'

import { CircleAlert } from 'lucide-react'
import type { ErrorInfo } from 'next/error'
import type { ReactNode } from 'react'
import { explainFailure, FAILURE_TITLE } from '@/components/shell/failure'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { PageHeader } from '@/components/ui/page-header'

export default function WorkspaceError({ error }: ErrorInfo): ReactNode {
  return (
    <>
      <PageHeader title="Something went wrong" />
      <EmptyState
        icon={CircleAlert}
        title={FAILURE_TITLE}
        action={<Button onClick={() => location.reload()}>Try again</Button>}
      >
        {explainFailure(error)}
      </EmptyState>
    </>
  )
}
