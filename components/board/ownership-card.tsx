import type { ReactNode } from 'react'
import { CardLayout } from '@/components/inbox/card-layout'
import { usePlan } from '@/components/plan/plan-context'
import { PlanTriage } from './plan-triage'

/** In the inbox of someone who was given a plan. */
export function OwnershipCard(): ReactNode {
  const { plan } = usePlan()
  return (
    <CardLayout>
      <p className="line-clamp-6 wrap-anywhere whitespace-pre-line">{plan.request}</p>
      <PlanTriage className="-mx-2" />
    </CardLayout>
  )
}
