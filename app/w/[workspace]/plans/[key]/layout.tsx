import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { Hydrated, load } from '@/app/_server/load'
import { ThreadsProvider } from '@/components/comments/threads-context'
import { PlanProvider } from '@/components/plan/plan-context'
import { Attendance } from '@/components/presence/attendance'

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
        <Attendance workspace={workspace} planKey={key} />
        <ThreadsProvider planKey={key}>{children}</ThreadsProvider>
      </PlanProvider>
    </Hydrated>
  )
}
