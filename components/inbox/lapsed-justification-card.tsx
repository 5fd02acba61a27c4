import type { ReactNode } from 'react'
import { Outcome } from '@/components/plan/gates/gate-banners'
import { usePlan } from '@/components/plan/plan-context'
import { CardLayout, type CardProps } from './card-layout'

export function LapsedJustificationCard({ id }: CardProps): ReactNode {
  const justification = usePlan().plan.justifications.find((each) => each.id === id)
  return <CardLayout>{justification && <Outcome justification={justification} />}</CardLayout>
}
