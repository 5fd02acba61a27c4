import { clsx } from 'clsx'
import { useState, type ReactNode } from 'react'
import { useSteps } from '@/components/plan/fields/use-steps'
import { TickedText } from '@/components/tasks/task-marks'
import { Field, Input } from '@/components/ui/field'
import { FormDialog } from '@/components/ui/form-dialog'
import { newId } from '@/lib/client/new-id'
import { unitLabel, type Unit } from '@/lib/engine/artifacts/design'
import { isBlank, LIMITS } from '@/lib/engine/limits'
import { allFiles, filesFor, unitFiles } from '@/lib/engine/tasks/criterion-files'
import { rowKey, rowsIn, rowText, type Row, type RowList } from '@/lib/engine/units/rows'
import { capitalised } from '@/lib/text/wording'

const LISTS: RowList[] = ['criteria', 'files', 'scenarios']

/** The files that a criterion names, which most likely go where it goes. */
function filesNamedBy(text: string, unit: Unit): string[] {
  const all = unitFiles(unit)
  const own = filesFor(text, all)
  return own === all ? [] : unit.files.filter(({ path }) => allFiles(own).includes(path)).map(rowKey)
}

export function SplitUnitDialog({ unit, onClose }: { unit: Unit; onClose: () => void }): ReactNode {
  const { perform } = useSteps()
  const [name, setName] = useState('')
  const [rows, setRows] = useState<Record<RowList, string[]>>({ files: [], criteria: [], scenarios: [] })
  const label = unitLabel(unit)

  function choose(list: RowList, row: Row, isChosen: boolean): void {
    const keys = isChosen ? [...rows[list], rowKey(row)] : rows[list].filter((key) => key !== rowKey(row))
    const named = isChosen && list === 'criteria' ? filesNamedBy(rowText(row), unit) : []
    setRows({ ...rows, files: [...new Set([...rows.files, ...named])], [list]: keys })
  }

  function split(): void {
    const words = { name: `the split of ${label}`, done: `Split ${label} in two.` }
    void perform({ type: 'splitUnit', unitId: unit.id, newUnitId: newId(), name: name.trim(), rows }, words)
    onClose()
  }

  return (
    <FormDialog
      title={`Split ${label}`}
      description="Tick what moves to a new unit. A criterion takes its task along, with its progress."
      submitLabel="Split the unit"
      busy={false}
      disabled={isBlank(name) || LISTS.every((list) => rows[list].length === 0)}
      onSubmit={split}
      onClose={onClose}
    >
      <Field label="Name of the new unit">
        {(control) => (
          <Input
            {...control}
            value={name}
            maxLength={LIMITS.titleCharacters}
            placeholder="Name it, starting with a verb"
            onChange={({ target }) => setName(target.value)}
          />
        )}
      </Field>
      {LISTS.map((list) => {
        const filled = rowsIn(unit, list).filter((row) => !isBlank(rowText(row)))
        return (
          filled.length > 0 && (
            <fieldset key={list}>
              <legend className="mb-1 text-xs font-medium text-muted">{capitalised(list)}</legend>
              {filled.map((row, index) => (
                <label key={index} className="-mx-2 flex cursor-pointer gap-2 rounded-md px-2 py-1 hover:bg-hover">
                  <input
                    type="checkbox"
                    className="mt-0.5 size-4 shrink-0"
                    checked={rows[list].includes(rowKey(row))}
                    onChange={({ target }) => choose(list, row, target.checked)}
                  />
                  <span className={clsx('min-w-0 wrap-anywhere', list === 'files' && 'font-mono text-xs/5')}>
                    <TickedText text={rowText(row)} />
                  </span>
                </label>
              ))}
            </fieldset>
          )
        )
      })}
    </FormDialog>
  )
}
