import { clsx } from 'clsx'
import { CalendarDays, CalendarX2, UserRound } from 'lucide-react'
import { DropdownMenu, Popover } from 'radix-ui'
import { useState, type ComponentProps, type ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { usePaletteCommands } from '@/components/shell/palette-commands'
import { Button, buttonClass } from '@/components/ui/button'
import { Field, Input } from '@/components/ui/field'
import { Menu, MenuRadio } from '@/components/ui/menu'
import { ownerOf } from '@/lib/engine/board/owner'
import { PLAN_PRIORITIES, PLAN_PRIORITY_NAMES } from '@/lib/engine/board/priority'
import { dayAt, dayInWords, isOverdue, TARGET_DATES, targetDateSchema } from '@/lib/engine/board/target-date'
import { PriorityIcon } from './marks'

/** Someone who cannot change it still reads it at full contrast. */
function Property({ className, ...props }: ComponentProps<'button'>): ReactNode {
  const { canEdit } = usePlan()
  const look = buttonClass({ variant: 'ghost', size: 'sm' }, clsx('disabled:opacity-100!', className))
  return <button type="button" {...props} disabled={!canEdit} className={look} />
}

function Owner(): ReactNode {
  const { plan, rules, me, canEdit, send } = usePlan()
  const owner = ownerOf(plan, rules.approvers)
  const choices = rules.approvers.toSorted(
    (one, other) => Number(other.id === me.id) - Number(one.id === me.id) || one.name.localeCompare(other.name, 'en'),
  )
  // These and the priorities would crowd a palette in which nothing is typed yet.
  usePaletteCommands((typed) =>
    (canEdit && typed ? choices : []).map(({ id, name }) => ({
      id: `owner-${id}`,
      label: `Make ${id === me.id ? 'me' : name} the owner`,
      run: () => void send({ type: 'setOwner', ownerId: id }),
    })),
  )
  return (
    <Menu
      align="start"
      trigger={
        <Property aria-label={owner ? `Owner: ${owner.name}` : 'No owner'} title="Owner">
          <UserRound aria-hidden className="size-3.5" />
          <span className="max-w-28 truncate sm:max-w-48">{owner?.name ?? 'No owner'}</span>
        </Property>
      }
    >
      <DropdownMenu.RadioGroup
        value={owner?.id ?? ''}
        onValueChange={(id) => void send({ type: 'setOwner', ownerId: id || null })}
      >
        {choices.map(({ id, name }) => (
          <MenuRadio key={id} value={id}>
            {name}
          </MenuRadio>
        ))}
        <MenuRadio value="">No owner</MenuRadio>
      </DropdownMenu.RadioGroup>
    </Menu>
  )
}

function Priority(): ReactNode {
  const { plan, canEdit, send } = usePlan()
  usePaletteCommands((typed) =>
    (canEdit && typed ? PLAN_PRIORITIES : []).map((priority) => ({
      id: `priority-${priority}`,
      label: `Set the plan’s priority to ${priority}`,
      run: () => void send({ type: 'setPriority', priority }),
    })),
  )
  return (
    <Menu
      align="start"
      trigger={
        <Property title="Priority">
          <PriorityIcon priority={plan.priority} />
          {PLAN_PRIORITY_NAMES[plan.priority]}
        </Property>
      }
    >
      <DropdownMenu.RadioGroup value={plan.priority}>
        {PLAN_PRIORITIES.map((priority) => (
          <MenuRadio key={priority} value={priority} onSelect={() => void send({ type: 'setPriority', priority })}>
            <PriorityIcon priority={priority} />
            {PLAN_PRIORITY_NAMES[priority]}
          </MenuRadio>
        ))}
      </DropdownMenu.RadioGroup>
    </Menu>
  )
}

/** A date box has a value after the year's first digit, so it is saved only when asked to. */
function TargetForm({ onChoose }: { onChoose: (day: string | null) => void }): ReactNode {
  const { targetDate } = usePlan().plan
  const [day, setDay] = useState(targetDate ?? '')
  const [error, setError] = useState<string | null>(null)
  return (
    <form
      noValidate
      className="space-y-3"
      onSubmit={(event) => {
        event.preventDefault()
        if (targetDateSchema.safeParse(day).success) onChoose(day)
        else setError('Choose a whole date, from 2000 to 2099.')
      }}
    >
      <Field label="Target date" hint="The plan is overdue once this day has ended in UTC." error={error}>
        {(control) => (
          <Input
            {...control}
            {...TARGET_DATES}
            type="date"
            value={day}
            onChange={({ target }) => setDay(target.value)}
          />
        )}
      </Field>
      <div className="flex justify-end gap-2">
        {targetDate && (
          <Button size="sm" variant="ghost" onClick={() => onChoose(null)}>
            Remove the date
          </Button>
        )}
        <Button size="sm" variant="primary" type="submit">
          Set the date
        </Button>
      </div>
    </form>
  )
}

function TargetDate(): ReactNode {
  const { plan, canEdit, send } = usePlan()
  const [isOpen, setOpen] = useState(false)
  usePaletteCommands(() =>
    canEdit ? [{ id: 'target-date', label: 'Set the target date', run: () => setOpen(true) }] : [],
  )
  const [today] = useState(() => dayAt(Date.now()))
  const isLate = isOverdue(plan, today)
  const Icon = isLate ? CalendarX2 : CalendarDays
  return (
    <Popover.Root open={isOpen} onOpenChange={setOpen}>
      <Popover.Trigger asChild>
        <Property title="Target date" className={clsx(isLate && 'text-bad!')}>
          <Icon aria-hidden className="size-3.5" />
          {plan.targetDate ? `${isLate ? 'Overdue' : 'Due'} ${dayInWords(plan.targetDate, today)}` : 'No target date'}
        </Property>
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          aria-label="Choose a target date"
          align="start"
          sideOffset={4}
          collisionPadding={8}
          className="z-50 w-64 rounded-lg border bg-raised p-3 shadow-pop"
        >
          <TargetForm
            onChoose={(targetDate) => {
              setOpen(false)
              void send({ type: 'setTargetDate', targetDate })
            }}
          />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  )
}

/** The plan's owner, priority and target date, each changed in place. */
export function PlanTriage({ className }: { className?: string }): ReactNode {
  return (
    <div role="group" aria-label="Owner, priority and target date" className={clsx('flex flex-wrap', className)}>
      <Owner />
      <Priority />
      <TargetDate />
    </div>
  )
}
