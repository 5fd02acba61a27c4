import { useState, type ReactNode } from 'react'
import { writtenText } from '@/lib/engine/generated/generate'
import { MarkdownSection } from './fields/text-section'
import { usePlan } from './plan-context'

function WrittenSection(props: {
  field: 'design.approach' | 'design.technicalDesign'
  title: string
  placeholder: string
}): ReactNode {
  const { plan } = usePlan()
  const text = writtenText(plan, props.field)
  const isWritten = text !== '' && text !== plan.delivery?.overview.trim()
  // It must not vanish under someone who clears it to start again.
  const [isShown, setShown] = useState(isWritten)
  if (isWritten && !isShown) setShown(true)
  return isShown && <MarkdownSection {...props} />
}

/** What someone wrote of how the change is to be built, for the pages on which a plan is approved. */
export function WrittenDesign(): ReactNode {
  return (
    <>
      <WrittenSection
        field="design.approach"
        title="Approach"
        placeholder="How the change will be made, in a few sentences"
      />
      <WrittenSection
        field="design.technicalDesign"
        title="High-level design"
        placeholder="Markdown; a mermaid block is drawn as a diagram"
      />
    </>
  )
}
