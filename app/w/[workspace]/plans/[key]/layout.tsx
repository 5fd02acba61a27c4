import type { Metadata } from 'next'
import { cache, type ReactNode } from 'react'
import { Hydrated, load } from '@/app/_server/load'
import { ThreadsProvider } from '@/components/comments/threads-context'
import { PlanProvider } from '@/components/plan/plan-context'
import { PresenceReporter } from '@/components/presence/presence-reporter'

interface Props {
  params: Promise<{ workspace: string; key: string }>
}

const loadPlan = cache((workspace: string, key: string) => load('plan', { workspace, key }))

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const { workspace, key } = await params
  return { title: (await loadPlan(workspace, key)).data.plan.title || key }
}

export default async function PlanLayout({ params, children }: Props & { children: ReactNode }): Promise<ReactNode> {
  const { workspace, key } = await params
  const plan = await loadPlan(workspace, key)
  // It stands above the artifact, which would move under the pointer if it came later.
  const collisions = await load('collisions', { planId: plan.data.plan.id })
  return (
    <Hydrated reads={[plan, collisions]}>
      <PlanProvider key={key} planKey={key}>
        <PresenceReporter workspace={workspace} planKey={key} />
        <ThreadsProvider planKey={key}>{children}</ThreadsProvider>
      </PlanProvider>
    </Hydrated>
  )
}
