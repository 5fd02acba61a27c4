import { useRouter } from 'next/navigation'
import type { PaletteCommand } from '@/components/shell/palette-commands'
import { PHASES } from '@/lib/engine/plan/phases'
import { usePlan } from './plan-context'
import { useViewLink } from './use-view-link'
import { hasContent, VIEW_OF_PHASE, type PlanView } from './views'

const VIEW_NAMES: Record<PlanView, string> = {
  scope: 'the Scope',
  research: 'the Research',
  design: 'the Design',
  plan: 'the Plan',
  tasks: 'the tasks',
  evidence: 'the evidence',
  interview: 'the interview',
  engineering: 'engineering mode',
}

/** A command for each screen of the plan that has something to show. */
export function useScreenCommands(): PaletteCommand[] {
  const { plan } = usePlan()
  const router = useRouter()
  const linkTo = useViewLink()
  const views = PHASES.filter((phase) => hasContent(plan, phase)).map((phase) => VIEW_OF_PHASE[phase])
  views.push('evidence')
  if (plan.interview) views.push('interview')
  if (plan.engineering) views.push('engineering')
  return views.map((view) => ({ id: view, label: `Open ${VIEW_NAMES[view]}`, run: () => router.push(linkTo(view)) }))
}
