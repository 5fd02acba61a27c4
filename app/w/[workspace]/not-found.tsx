'use client'

import { SearchX } from 'lucide-react'
import type { ReactNode } from 'react'
import { useWorkspace } from '@/components/shell/use-workspace'
import { ButtonLink } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { PageHeader } from '@/components/ui/page-header'
import { paths } from '@/lib/client/paths'

export default function WorkspaceNotFound(): ReactNode {
  const { slug } = useWorkspace()
  return (
    <>
      {/* A page whose metadata found nothing is left without a title. */}
      <title>Not found · Groundplan</title>
      <PageHeader title="Not found" />
      <EmptyState
        icon={SearchX}
        title="There is nothing at this address"
        action={<ButtonLink href={paths.board(slug)}>Open the board</ButtonLink>}
      >
        It may have been deleted, or the link may be incomplete.
      </EmptyState>
    </>
  )
}
