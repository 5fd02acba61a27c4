import { Sparkles } from 'lucide-react'
import { useQueryState } from 'nuqs'
import type { ComponentProps, ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import { Dialog } from '@/components/ui/dialog'
import { useRead } from '@/lib/client/use-read'
import { PURPOSE_NAMES, whyNotAskable, type Purpose } from '@/lib/engine/llm/request'
import { RequestSteps } from './request-steps'

const LABELS: Record<Purpose, string> = {
  questions: 'Follow-up questions',
  recommendations: 'Ask the model',
  design: 'Ask the model',
  critique: 'Critique',
}

/** Nothing at all, unless the workspace has a provider. Its drawer is open while the URL has `?model=<purpose>`. */
export function ModelButton({
  purpose,
  size = 'sm',
}: { purpose: Purpose } & Pick<ComponentProps<typeof Button>, 'size'>): ReactNode {
  const { plan, workspace, canEdit } = usePlan()
  const provider = useRead('providers', { workspace }, { enabled: canEdit }).data?.model
  const [asked, ask] = useQueryState('model')
  if (!provider || !canEdit || whyNotAskable(plan, purpose)) return null
  const title = `Ask the model for ${PURPOSE_NAMES[purpose]}`
  return (
    <>
      <Button size={size} variant="ghost" icon={Sparkles} title={title} onClick={() => void ask(purpose)}>
        {LABELS[purpose]}
      </Button>
      {asked === purpose && (
        <Dialog
          shape="drawer"
          title={title}
          description="It only proposes. What you accept becomes your own edit, marked as the model’s."
          onClose={() => void ask(null)}
        >
          <RequestSteps purpose={purpose} />
        </Dialog>
      )}
    </>
  )
}
