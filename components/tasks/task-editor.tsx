import type { ReactNode } from 'react'
import { InlineSelect } from '@/components/plan/fields/inline-select'
import { InlineText } from '@/components/plan/fields/inline-text'
import { usePlan } from '@/components/plan/plan-context'
import { InField } from '@/components/presence/in-field'
import { versionOf } from '@/lib/engine/plan/fields'
import { PRIORITIES, type Task, type TaskDraft, type TaskWording } from '@/lib/engine/tasks/task'
import { PRIORITY_NAMES } from './task-controls'

const FIELDS: { name: TaskWording; label: string; isOneLine: boolean }[] = [
  { name: 'title', label: 'Title', isOneLine: true },
  { name: 'goal', label: 'Goal', isOneLine: false },
  { name: 'test', label: 'Test', isOneLine: true },
  { name: 'notes', label: 'Notes', isOneLine: false },
]

/** Values come from `task`, not from `useField`, which would slice the plan again for each field of a proposed task. */
export function TaskEditor({ task, withPriority = false }: { task: Task; withPriority?: boolean }): ReactNode {
  const { plan, change: type, save, unsaved, canEdit } = usePlan()
  const fieldOf = (name: keyof TaskDraft): string => `task.${task.id}.${name}`
  function valueOf(name: keyof TaskDraft): string {
    const typed = unsaved.edits[fieldOf(name)]?.value
    return typeof typed === 'string' ? typed : (task[name] ?? '')
  }
  const change = (name: keyof TaskDraft, value: string): void =>
    type(fieldOf(name), value, { base: valueOf(name), version: versionOf(plan, fieldOf(name)) })
  return (
    <div className="mt-2 grid grid-cols-[auto_1fr] items-baseline gap-x-3 gap-y-1">
      {FIELDS.map(({ name, label, isOneLine }) => {
        const edit = unsaved.edits[fieldOf(name)]
        return (
          <div key={name} className="contents">
            <span aria-hidden className="text-xs text-muted">
              {label}
            </span>
            <InField field={fieldOf(name)}>
              <InlineText
                label={`${label} of ${task.label}`}
                value={valueOf(name)}
                readOnly={!canEdit}
                aria-invalid={Boolean(edit?.refusal)}
                className={name === 'test' ? 'border-line! font-mono text-xs' : 'border-line!'}
                onChange={(text) => change(name, text)}
                onBlur={save}
                onEnter={isOneLine ? save : undefined}
              />
            </InField>
          </div>
        )
      })}
      {withPriority && (
        <>
          <span aria-hidden className="text-xs text-muted">
            Priority
          </span>
          <InlineSelect
            label={`Priority of ${task.label}`}
            value={task.priority}
            options={PRIORITIES}
            nameOf={(priority) => PRIORITY_NAMES[priority]}
            className="justify-self-start"
            onChange={(priority) => {
              change('priority', priority)
              save()
            }}
          />
        </>
      )}
    </div>
  )
}
