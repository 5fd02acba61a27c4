'use client'

import type { ReactNode } from 'react'
import { allowSpeedAction, setGateLevelAction } from '@/app/w/[workspace]/settings/repositories/actions'
import { SignOffSetting } from '@/components/reviews/sign-off-setting'
import { Section } from '@/components/ui/section'
import { Segmented } from '@/components/ui/segmented'
import { SettingRow, SettingRows } from '@/components/ui/setting-row'
import { TOAST_ON_ERROR, useAction } from '@/lib/client/use-action'

import {
  ENFORCEMENT_MEANINGS,
  ENFORCEMENT_NAMES,
  enforcementOf,
  ENFORCEMENTS,
  GATE_RULES,
  GATES,
  type GateId,
} from '@/lib/engine/gates/gate'
import type { Repository } from './repository'

function GateLevel({ repository, gate }: { repository: Repository; gate: GateId }): ReactNode {
  const set = useAction(setGateLevelAction)
  const level = set.isPending ? set.variables.level : enforcementOf(gate, repository.gatePolicy)
  const { name, enforcement } = GATE_RULES[gate]
  const options = ENFORCEMENTS.slice(ENFORCEMENTS.indexOf(enforcement)).map((value) => ({
    value,
    label: ENFORCEMENT_NAMES[value],
  }))
  return (
    <SettingRow title={name} detail={ENFORCEMENT_MEANINGS[level]}>
      {options.length === 1 ? (
        <span className="text-xs text-muted">{ENFORCEMENT_NAMES[level]}, always</span>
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
      detail="One screen for a small change. Its checks are as strict, but search only the code, not its history."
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
    <Section title="Checks" hint="Make a check stricter than its default for this repository’s plans.">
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
