import { usePathname, useRouter } from 'next/navigation'
import { usePlan } from '@/components/plan/plan-context'
import { viewOfArtifact } from '@/components/plan/views'
import { useViewLink } from '@/components/plan/use-view-link'
import { paths } from '@/lib/client/paths'
import type { Place } from '@/lib/engine/checkpoint/finding'
import { goToField } from './go-to-field'

export function useGoToField(): (place: Place) => void {
  const { plan, workspace } = usePlan()
  const linkTo = useViewLink()
  const router = useRouter()
  const here = usePathname()
  return (place) => {
    const view = viewOfArtifact(place.artifact)
    // At pace speed the plan's own URL shows the quick plan, which has few of the fields.
    const link = plan.pace === 'speed' ? paths.plan(workspace, plan.key, view) : linkTo(view)
    if (link !== here) router.push(link)
    goToField(place)
  }
}
