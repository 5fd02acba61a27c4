import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { Hydrated, load } from '@/app/_server/load'
import { NewPlan } from '@/components/board/new-plan'

export const metadata: Metadata = { title: 'New plan' }

export default async function NewPlanPage({ params }: { params: Promise<{ workspace: string }> }): Promise<ReactNode> {
  const { workspace } = await params
  return (
    <Hydrated reads={[await load('repositories', { workspace })]}>
      <NewPlan />
    </Hydrated>
  )
}
