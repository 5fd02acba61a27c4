'use client'

import type { ReactNode } from 'react'
import { allowSpeedAction, setGateLevelAction } from '@/app/w/[workspace]/settings/repositories/actions'
import { SignOffSetting } from '@/components/reviews/sign-off-setting'
import { Section } from '@/components/ui/section'
import { Segmented } from '@/components/ui/segmented'
import { SettingRow, SettingRows } from '@/components/ui/setting-row'
import { TOAST_ON_ERROR, useAction } from '@/lib/client/use-action'
import { capitalised } from '@/lib/text/wording'
import { enforcementOf, ENFORCEMENTS, GATE_RULES, GATES, type Enforcement, type GateId } from '@/lib/engine/gates/gate'
import type { Repository } from './repository'

const MEANINGS: Record<Enforcement, string> = {
  advisory: 'Warns at LOW, and can be skipped.',
  gatekeeper: 'Halts until it is run or skipped; a skip leaves a banner.',
  mandatory: 'Blocks at LOW, unless a justification is approved.',
}

function GateLevel({ repository, gate }: { repository: Repository; gate: GateId }): ReactNode {
  const set = useAction(setGateLevelAction)
  const level = set.isPending ? set.variables.level : enforcementOf(gate, repository.gatePolicy)
  const { name, enforcement } = GATE_RULES[gate]
  const options = ENFORCEMENTS.slice(ENFORCEMENTS.indexOf(enforcement)).map((value) => ({
    value,
    label: capitalised(value),
  }))
  return (
    <SettingRow title={name} detail={MEANINGS[level]}>
      {options.length === 1 ? (
        <span className="text-xs text-muted">Always {level}</span>
      ) : (
        <Segmented
          label={`Level of ${name}`}
          value={level}
          options={options}
          onChange={(chosen) => set.mutate({ repositoryId: repository.id, gate, level: chosen }, TOAST_ON_ERROR)}
        />
      )}
    </SettingRow>
  )
}

function QuickPlans({ repository }: { repository: Repository }): ReactNode {
  const set = useAction(allowSpeedAction)
  const allowed = set.isPending ? set.variables.allow : repository.allowSpeed
  return (
    <SettingRow
      title="Quick plans"
      detail="One screen for a small change. Its gates read only the code, at the same levels."
    >
      <Segmented
        label="Quick plans"
        value={allowed ? 'on' : 'off'}
        options={[
          { value: 'on', label: 'Allowed' },
          { value: 'off', label: 'Off' },
        ]}
        onChange={(chosen) => set.mutate({ repositoryId: repository.id, allow: chosen === 'on' }, TOAST_ON_ERROR)}
      />
    </SettingRow>
  )
}

export function GateLevels({ repository }: { repository: Repository }): ReactNode {
  return (
    <Section title="Gates" hint="Make a gate stricter than its default for this repository’s plans.">
      <SettingRows>
        {GATES.map((gate) => (
          <GateLevel key={gate} repository={repository} gate={gate} />
        ))}
        <SignOffSetting repository={repository} />
        <QuickPlans repository={repository} />
      </SettingRows>
    </Section>
  )
}
