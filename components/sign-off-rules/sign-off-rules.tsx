import { Plus } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { changePathRulesAction } from '@/app/w/[workspace]/settings/repositories/actions'
import type { Repository } from '@/components/repositories/repository'
import { Button } from '@/components/ui/button'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { Section } from '@/components/ui/section'
import { SettingRow, SettingRows } from '@/components/ui/setting-row'
import { useAction } from '@/lib/client/use-action'
import { useRead } from '@/lib/client/use-read'
import { EXCEPT } from '@/lib/engine/reviews/guarded-paths'
import type { PathRule } from '@/lib/engine/reviews/path-rule'
import { countOf, listOf } from '@/lib/text/wording'
import { CodeOwnersDialog, type CodeOwners } from './code-owners-dialog'
import { RuleDialog } from './rule-dialog'
import { useSigners } from './use-signers'

const SHOWN = 6

function RuleRow({ repositoryId, rule }: { repositoryId: string; rule: PathRule }): ReactNode {
  const signers = useSigners()
  const [dialog, setDialog] = useState<'edit' | 'remove' | null>(null)
  const close = (): void => setDialog(null)
  const removal = useAction(changePathRulesAction)
  const names = rule.members.map(({ id, name }) => signers?.find((each) => each.id === id)?.name ?? name).join(' or ')
  const gone = rule.members.filter(({ id }) => signers?.every((each) => each.id !== id))
  const exceptions = rule.paths.filter((path) => path.startsWith(EXCEPT))
  const guarded = listOf(
    rule.paths.filter((path) => !exceptions.includes(path)),
    SHOWN,
  )
  return (
    <SettingRow
      title={names}
      detail={
        <>
          <span className="font-mono">{guarded}</span>
          {exceptions.length > 0 && (
            <>
              , except{' '}
              <span className="font-mono">
                {listOf(
                  exceptions.map((path) => path.slice(1)),
                  SHOWN,
                )}
              </span>
            </>
          )}
          {gone.length > 0 && (
            <span className="block text-warn">
              {listOf(gone.map(({ name }) => name))} can no longer sign off.
              {gone.length === rule.members.length && ' An admin is asked instead, until you name someone else.'}
            </span>
          )}
        </>
      }
    >
      <div className="flex gap-2">
        <Button size="sm" aria-label={`Edit the rule for ${guarded}`} onClick={() => setDialog('edit')}>
          Edit
        </Button>
        <Button size="sm" aria-label={`Remove the rule for ${guarded}`} onClick={() => setDialog('remove')}>
          Remove
        </Button>
      </div>
      {dialog === 'edit' && <RuleDialog repositoryId={repositoryId} rule={rule} onClose={close} />}
      {dialog === 'remove' && (
        <ConfirmDialog
          title="Remove this sign-off rule?"
          description={`Plans that change ${guarded} stop waiting for ${names}.`}
          confirmLabel="Remove the rule"
          progress={removal}
          onConfirm={() => removal.mutate({ repositoryId, remove: [rule.id] })}
          onClose={close}
        />
      )}
    </SettingRow>
  )
}

/** The lines whose owners are nobody here, unless a rule has taken their path all the same. */
function unmatchedLines({ entries, owners }: CodeOwners, rules: PathRule[]): string[] {
  const matched = new Set(owners.flatMap(({ owner, memberId }) => (memberId ? owner : [])))
  const ruled = new Set(rules.flatMap(({ paths }) => paths))
  return entries
    .filter(
      (entry) =>
        entry.owners.length > 0 && !entry.owners.some((each) => matched.has(each)) && !ruled.has(entry.pattern),
    )
    .map((entry) => `${entry.pattern} (${entry.owners.join(' ')})`)
}

function CodeOwnersRow({ repositoryId, rules }: { repositoryId: string; rules: PathRule[] }): ReactNode {
  const { data: file } = useRead('codeOwners', { repositoryId })
  const [isOpen, setOpen] = useState(false)
  if (!file?.owners.length) return null
  const earlier = rules.filter(({ fromCodeOwners }) => fromCodeOwners)
  const unmatched = unmatchedLines(file, rules)
  return (
    <SettingRow
      title={file.path}
      detail={
        <>
          It names {countOf(file.owners.length, 'owner')} on {countOf(file.entries.length, 'line')}.
          {unmatched.length > 0 && (
            <span className="block text-warn">No member matches {listOf(unmatched, SHOWN)}.</span>
          )}
        </>
      }
    >
      <Button size="sm" onClick={() => setOpen(true)}>
        {earlier.length > 0 ? 'Take it again…' : 'Start from it…'}
      </Button>
      {isOpen && (
        <CodeOwnersDialog repositoryId={repositoryId} file={file} earlier={earlier} onClose={() => setOpen(false)} />
      )}
    </SettingRow>
  )
}

export function SignOffRules({ repository: { id, gatePolicy } }: { repository: Repository }): ReactNode {
  const { pathRules: rules = [] } = gatePolicy
  const [isAdding, setAdding] = useState(false)
  return (
    <Section
      title="Sign-off by path"
      hint="Every rule that fits a plan’s files applies."
      actions={
        <Button size="sm" icon={Plus} onClick={() => setAdding(true)}>
          Add a rule
        </Button>
      }
    >
      <SettingRows>
        {rules.length === 0 && (
          <SettingRow
            title="No rules"
            detail="Name a member who must sign off any plan that changes certain files or folders."
          />
        )}
        {rules.map((rule) => (
          <RuleRow key={rule.id} repositoryId={id} rule={rule} />
        ))}
        <CodeOwnersRow repositoryId={id} rules={rules} />
      </SettingRows>
      {isAdding && <RuleDialog repositoryId={id} rule={null} onClose={() => setAdding(false)} />}
    </Section>
  )
}
