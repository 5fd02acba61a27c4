import { notFound } from 'next/navigation'
import type { ReactNode } from 'react'
import { PlanScreen } from '@/components/plan/plan-screen'
import { PLAN_VIEWS } from '@/components/plan/views'

export default async function PlanPage({ params }: { params: Promise<{ view?: string[] }> }): Promise<ReactNode> {
  const asked = (await params).view?.join('/')
  return <PlanScreen asked={asked === undefined ? null : (PLAN_VIEWS.find((view) => view === asked) ?? notFound())} />
}
