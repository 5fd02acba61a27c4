import type { ReactNode } from 'react'
import { setSignOffRuleAction } from '@/app/w/[workspace]/settings/repositories/actions'
import type { Repository } from '@/components/repositories/repository'
import { Select } from '@/components/ui/field'
import { SettingRow } from '@/components/ui/setting-row'
import { TOAST_ON_ERROR, useAction } from '@/lib/client/use-action'
import { SIGN_OFF_RULE_NAMES, SIGN_OFF_RULES } from '@/lib/engine/reviews/review'

export function SignOffSetting({ repository }: { repository: Repository }): ReactNode {
  const set = useAction(setSignOffRuleAction)
  function choose(value: string): void {
    const rule = SIGN_OFF_RULES.find((each) => each === value)
    if (rule) set.mutate({ repositoryId: repository.id, rule }, TOAST_ON_ERROR)
  }
  return (
    <SettingRow
      title="Sign-off"
      detail="After the Final check, a member other than the author must sign the plan off, even a quick plan."
    >
      <Select
        aria-label="Sign-off"
        value={set.isPending ? set.variables.rule : (repository.gatePolicy.signOff ?? 'never')}
        onChange={({ target }) => choose(target.value)}
      >
        {SIGN_OFF_RULES.map((rule) => (
          <option key={rule} value={rule}>
            {SIGN_OFF_RULE_NAMES[rule]}
          </option>
        ))}
      </Select>
    </SettingRow>
  )
}
