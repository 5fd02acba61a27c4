import { usePathname, useRouter } from 'next/navigation'
import { usePlan } from '@/components/plan/plan-context'
import { useViewLink } from '@/components/plan/use-view-link'
import { viewOfArtifact } from '@/components/plan/views'
import { paths } from '@/lib/client/paths'
import type { Place } from '@/lib/engine/checkpoint/finding'
import { ARTIFACT_NAMES } from '@/lib/engine/plan/phases'

const PATIENCE_MS = 5_000

function labelled(root: ParentNode | null, label: string): HTMLElement | null {
  return root?.querySelector<HTMLElement>(`[aria-label="${CSS.escape(label)}"]`) ?? null
}

/** Null while the field is not on screen. Whatever hides it, a fold or a preview, is opened for the next look. */
function reveal({ artifact, within, control }: Place): HTMLElement | null {
  const article = document.querySelector(`article[aria-label="${ARTIFACT_NAMES[artifact]}"]`)
  const heading =
    'section' in within &&
    [...(article?.querySelectorAll('section h2') ?? [])].find(({ textContent }) => textContent === within.section)
  const holder =
    'unit' in within ? labelled(article, `Unit ${within.unit}`) : heading ? heading.closest('section') : null
  const opener = holder
    ? labelled(holder, 'unit' in within ? `Unfold ${within.unit}` : `Edit ${within.section.toLowerCase()}`)
    : [...(article?.querySelectorAll<HTMLElement>('[role=radio][aria-checked=false]') ?? [])].find(
        ({ textContent }) => textContent === 'Form',
      )
  opener?.click()
  if (!holder || opener) return null
  return (control ? labelled(holder, control) : null) ?? holder.querySelector<HTMLElement>('textarea, input') ?? holder
}

/** Puts the cursor in a field as soon as its artifact is on screen. */
function goToField(place: Place, deadline = Date.now() + PATIENCE_MS): void {
  const field = reveal(place)
  if (!field) {
    if (Date.now() < deadline) setTimeout(() => goToField(place, deadline), 50)
    return
  }
  if (field.tabIndex < 0) field.tabIndex = -1
  field.focus({ preventScroll: true })
  field.scrollIntoView({ block: 'center' })
}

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
