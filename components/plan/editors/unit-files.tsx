import { CircleX } from 'lucide-react'
import { useRef, useState, type ClipboardEvent, type ReactNode } from 'react'
import { toast } from 'sonner'
import { faultOf } from '@/components/evidence/wording'
import { InlineSelect } from '@/components/plan/fields/inline-select'
import { isReplacedWhole } from '@/components/plan/fields/inline-text'
import { PathInput } from '@/components/plan/fields/path-input'
import { RowList, type RowControls } from '@/components/plan/fields/row-list'
import { useField } from '@/components/plan/fields/use-field'
import { useSteps } from '@/components/plan/fields/use-steps'
import { usePlan } from '@/components/plan/plan-context'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { useLookUpPaths, usePathFacts } from '@/components/plan/fields/use-paths'
import { useSettled } from '@/lib/client/use-settled'
import { FILE_INTENTS, unitLabel, type Unit, type UnitFile } from '@/lib/engine/artifacts/design'
import type { Claim } from '@/lib/engine/gates/evidence'
import { isBlank } from '@/lib/engine/limits'
import { inferIntent, intentAsNew, isMissing, type PathFact } from '@/lib/engine/units/infer-intent'
import { readPastedFiles, type PastedFile } from '@/lib/formats/pasted-lists'
import { capitalised, countOf } from '@/lib/text/wording'

interface FileRowProps {
  unit: Unit
  file: UnitFile
  controls: RowControls<UnitFile>
  fact: PathFact | undefined
  /** What the latest check found wrong with it. */
  claim: Claim | undefined
}

/** For a file that is to be changed, though the repository does not have it. */
function NotFound({ fact, onAnswer }: { fact: PathFact; onAnswer: (file: UnitFile) => void }): ReactNode {
  const { path, meant } = fact
  const existing = meant && { ...fact, path: meant, exists: true }
  return (
    <div role="status" className="flex flex-wrap items-center gap-x-2 gap-y-1 pb-1 pl-2 text-xs">
      <p className="min-w-0 wrap-anywhere text-warn">
        Not in the repository.
        {meant && (
          <>
            {' '}
            Did you mean <span className="font-mono">{meant}</span>?
          </>
        )}
      </p>
      {existing && (
        <Button
          size="sm"
          aria-label={`Yes, use ${meant}`}
          onClick={() => onAnswer({ path: meant, intent: inferIntent(existing, []) })}
        >
          Yes, use it
        </Button>
      )}
      <Button size="sm" variant="ghost" onClick={() => onAnswer({ path, intent: intentAsNew(fact) })}>
        It is a new file
      </Button>
    </div>
  )
}

function FileRow({ unit, file, controls, fact, claim }: FileRowProps): ReactNode {
  const { plan, canEdit, send } = usePlan()
  const { perform, currentPlan } = useSteps()
  const lookUp = useLookUpPaths()
  const isIntentChosen = useRef(false)
  const [isTyping, setTyping] = useState(false)
  const { name, change, addBelow } = controls
  const unitId = unit.id
  const otherUnits = (): Unit[] => currentPlan().design?.units.filter(({ id }) => id !== unitId) ?? []

  /** An intent that someone chose stands, and nothing but a person says that a file is to be deleted. */
  async function infer(path: string): Promise<void> {
    const found = isBlank(path) || file.intent === 'delete' ? undefined : (await lookUp([path])).get(path)
    const intent = inferIntent(found, otherUnits())
    if (found && intent !== file.intent && !isIntentChosen.current)
      await send({ type: 'fixPath', unitId, path, intent: file.intent, to: { path, intent } }, { quiet: true })
  }

  async function add(pasted: PastedFile[], remove: UnitFile | null): Promise<void> {
    const facts = await lookUp(pasted.map(({ path }) => path))
    const listed = unit.files.filter((other) => other !== file || !remove).map(({ path }) => path.trim())
    const files = pasted
      .filter(({ path }) => !listed.includes(path))
      .map(({ path, intent }) => ({ path, intent: intent ?? inferIntent(facts.get(path), otherUnits()) }))
    const [count, label] = [countOf(files.length, 'file'), unitLabel(unit)]
    if (files.length === 0) toast(`${label} already has all of those files.`)
    else {
      const words = { name: `the pasting of ${count}`, done: `Added ${count} to ${label}.` }
      await perform({ type: 'mendFiles', unitId, remove, add: files }, words)
    }
  }

  function onPaste(event: ClipboardEvent<HTMLInputElement>): void {
    const pasted = readPastedFiles(event.clipboardData.getData('text/plain'))
    const isWhole = isReplacedWhole(event.currentTarget)
    const [only] = pasted
    // One path in the midst of another is only a piece of text.
    if (!canEdit || !only || (pasted.length === 1 && !isWhole)) return
    event.preventDefault()
    if (pasted.length === 1) {
      isIntentChosen.current ||= only.intent !== null
      change({ path: only.path, intent: only.intent ?? file.intent })
      void infer(only.path)
    } else void add(pasted, isWhole ? { ...file, path: file.path.trim() } : null)
  }

  return (
    <>
      <InlineSelect
        label={`Intent of ${name}`}
        className="-ml-2"
        value={file.intent}
        options={FILE_INTENTS}
        nameOf={capitalised}
        onChange={(intent) => {
          isIntentChosen.current = true
          change({ ...file, intent })
        }}
      />
      <div className="min-w-0 flex-1">
        <PathInput
          label={`Path of ${name}`}
          value={file.path}
          onChange={(path) => {
            setTyping(true)
            change({ ...file, path })
          }}
          onDone={(path) => {
            setTyping(false)
            void infer(path)
          }}
          onEnter={addBelow}
          onPaste={onPaste}
        />
        {canEdit && !isTyping && fact && isMissing(file, fact, plan) && (
          <NotFound fact={fact} onAnswer={(to) => void send({ type: 'fixPath', unitId, ...file, to })} />
        )}
      </div>
      {claim && (
        <Badge tone="bad" icon={CircleX} title={claim.reason} className="mt-1 self-start">
          <span className="max-sm:sr-only">{faultOf(claim)}</span>
        </Badge>
      )}
    </>
  )
}

export function UnitFiles({ unit, refuted }: { unit: Unit; refuted: Claim[] }): ReactNode {
  const { canEdit } = usePlan()
  const bound = useField<UnitFile[]>(`unit.${unit.id}.files`)
  const changed = canEdit ? unit.files.flatMap(({ path, intent }) => (intent === 'modify' ? path : [])) : []
  const facts = usePathFacts(useSettled(changed.join('\0')).split('\0').filter(Boolean))
  return (
    <RowList
      bound={bound}
      noun="file"
      blank={(): UnitFile => ({ path: '', intent: 'modify' })}
      within={{ unit, list: 'files' }}
    >
      {(file, controls) => (
        <FileRow
          unit={unit}
          file={file}
          controls={controls}
          fact={facts.get(file.path)}
          claim={refuted.find(({ path, intent }) => path === file.path && intent === file.intent)}
        />
      )}
    </RowList>
  )
}
