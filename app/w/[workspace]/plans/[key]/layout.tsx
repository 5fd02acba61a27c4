import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { Hydrated, load } from '@/app/_server/load'
import { ThreadsProvider } from '@/components/comments/threads-context'
import { PlanProvider } from '@/components/plan/plan-context'

interface Props {
  params: Promise<{ workspace: string; key: string }>
}

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: (await params).key }
}

export default async function PlanLayout({ params, children }: Props & { children: ReactNode }): Promise<ReactNode> {
  const { workspace, key } = await params
  const plan = await load('plan', { workspace, key })
  return (
    <Hydrated reads={[plan]}>
      <PlanProvider key={key} planKey={key}>
        <ThreadsProvider planKey={key}>{children}</ThreadsProvider>
      </PlanProvider>
    </Hydrated>
  )
}
