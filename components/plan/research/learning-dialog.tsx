import type { ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import { Dialog, DialogActions } from '@/components/ui/dialog'
import { Field, Input, Select, Textarea } from '@/components/ui/field'
import { Form } from '@/components/ui/form'
import { Notice } from '@/components/ui/notice'
import { useKeptFields } from '@/lib/client/use-kept-text'
import { useSubmit } from '@/lib/client/use-submit'
import { isConfirmed } from '@/lib/engine/assessment/risk'
import { capitalised } from '@/lib/text/wording'
import { LEARNING_KINDS, type LearningFields } from '@/lib/engine/research/saved-learning'

export type LearningSeed = Partial<Pick<LearningFields, 'title' | 'summary' | 'source' | 'domain' | 'tags'>>

/** The two weaker ones are for learnings that have aged, and are never matched. */
const APPLIES = { DIRECT: 'Always', RECOMMENDED: 'As a recommendation', CONTEXTUAL: 'In some cases' } as const
const TAGS_SUGGESTED = 3

export function LearningDialog({ finding, onClose }: { finding: LearningSeed; onClose: () => void }): ReactNode {
  const { plan, send } = usePlan()
  const domain =
    finding.domain ?? plan.research?.riskAreas.find(isConfirmed)?.area ?? plan.scope?.learningGaps[0]?.domain
  const tags = finding.tags ?? plan.research?.keyTerms.slice(0, TAGS_SUGGESTED) ?? []

  const { title = '', summary = '', source = '' } = finding
  const { values, change, forget } = useKeptFields(`learning:${plan.id}:${source}:${title}`, {
    title,
    summary,
    source,
    domain: domain ?? '',
    tags: tags.join(', '),
  })
  const kept = (
    name: keyof typeof values,
  ): { name: string; value: string; onChange: (event: { target: { value: string } }) => void } => ({
    name,
    value: values[name],
    onChange: ({ target }) => change({ [name]: target.value }),
  })
  function finish(): void {
    forget()
    onClose()
  }
  const { submit, busy, error } = useSubmit((form: FormData) => {
    const typed = Object.fromEntries(form) as Omit<LearningFields, 'tags'> & { tags: string }
    const learning = { ...typed, tags: typed.tags.split(',').filter((tag) => tag.trim() !== '') }
    return send({ type: 'saveLearning', learning }, { quiet: true })
  }, finish)

  return (
    <Dialog
      title="Save a learning"
      description="Later plans that match it will show it. Publishing this plan writes it under docs/learn."
      onClose={onClose}
    >
      <Form className="space-y-3" onSubmit={(event) => submit(new FormData(event.currentTarget))}>
        <Field label="Title">{(control) => <Input {...control} {...kept('title')} />}</Field>
        <Field label="What was learned">{(control) => <Textarea {...control} {...kept('summary')} />}</Field>
        <div className="grid gap-3 sm:grid-cols-3">
          <Field label="Domain">{(control) => <Input {...control} {...kept('domain')} />}</Field>
          <Field label="Kind">
            {(control) => (
              <Select {...control} name="kind" className="w-full" defaultValue="pattern">
                {LEARNING_KINDS.map((kind) => (
                  <option key={kind} value={kind}>
                    {capitalised(kind)}
                  </option>
                ))}
              </Select>
            )}
          </Field>
          <Field label="Applies">
            {(control) => (
              <Select {...control} name="applicability" className="w-full" defaultValue="DIRECT">
                {Object.entries(APPLIES).map(([value, name]) => (
                  <option key={value} value={value}>
                    {name}
                  </option>
                ))}
              </Select>
            )}
          </Field>
        </div>
        <Field label="Tags" hint="With commas between them. A request that names a tag or the domain matches.">
          {(control) => <Input {...control} {...kept('tags')} />}
        </Field>
        <Field label="Source">{(control) => <Input {...control} {...kept('source')} />}</Field>
        {error && <Notice tone="bad">{error}</Notice>}
        <DialogActions>
          <Button onClick={finish}>Cancel</Button>
          <Button type="submit" variant="primary" busy={busy}>
            Save the learning
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  )
}
