'use client'

import type { ErrorInfo } from 'next/error'
import type { ReactNode } from 'react'
import { EntryFrame, EntryHeading } from '@/components/accounts/entry-frame'
import { explainFailure, FAILURE_TITLE } from '@/components/shell/failure'
import { Button } from '@/components/ui/button'

export default function ErrorPage({ error }: ErrorInfo): ReactNode {
  return (
    <EntryFrame>
      <EntryHeading title={FAILURE_TITLE}>{explainFailure(error)}</EntryHeading>
      <Button variant="primary" className="w-full" onClick={() => location.reload()}>
        Try again
      </Button>
    </EntryFrame>
  )
}
