import { useMemo, useState, type ReactNode } from 'react'
import type { ReadOutput } from '@/app/api/read/reads'
import { changePathRulesAction } from '@/app/w/[workspace]/settings/repositories/actions'
import { Select } from '@/components/ui/field'
import { FormDialog } from '@/components/ui/form-dialog'
import { Notice } from '@/components/ui/notice'
import { newId } from '@/lib/client/new-id'
import { useAction } from '@/lib/client/use-action'
import { rulesFromOwners } from '@/lib/engine/reviews/code-owners'
import type { PathRule } from '@/lib/engine/reviews/path-rule'
import { countOf, listOf } from '@/lib/text/wording'
import { useSigners } from './use-signers'

export type CodeOwners = NonNullable<ReadOutput<'codeOwners'>>

/** Turns CODEOWNERS into rules, once an admin has seen who each owner is taken to be. */
export function CodeOwnersDialog({
  repositoryId,
  file: { path, entries, owners },
  earlier,
  onClose,
}: {
  repositoryId: string
  file: CodeOwners
  /** The rules that were taken from it before. */
  earlier: PathRule[]
  onClose: () => void
}): ReactNode {
  const signers = useSigners() ?? []
  const [memberIds, setMemberIds] = useState(() => new Map(owners.map(({ owner, memberId }) => [owner, memberId])))
  const rules = useMemo(
    () =>
      rulesFromOwners(entries, (owner) => memberIds.get(owner) ?? null).map((rule) => ({
        ...rule,
        id: newId(),
        fromCodeOwners: true,
      })),
    [entries, memberIds],
  )
  const unmatched = entries.filter(
    (entry) => entry.owners.length > 0 && !entry.owners.some((each) => memberIds.get(each)),
  )
  const change = useAction(changePathRulesAction)
  const replaced =
    earlier.length > 0 ? ` They replace the ${countOf(earlier.length, 'rule')} taken from it before.` : ''
  return (
    <FormDialog
      title={`Start from ${path}`}
      description={`Check who each owner is. The rules are a copy, and do not follow later changes to the file.${replaced}`}
      submitLabel={`Save ${countOf(rules.length, 'rule')}`}
      busy={change.isPending}
      disabled={rules.length === 0}
      error={change.error?.message}
      onSubmit={() =>
        change.mutate({ repositoryId, save: rules, remove: earlier.map(({ id }) => id) }, { onSuccess: onClose })
      }
      onClose={onClose}
    >
      <ul aria-label="Owners" className="max-h-72 divide-y overflow-y-auto rounded-lg border">
        {owners.map(({ owner }) => (
          <li key={owner} className="flex flex-wrap items-center gap-x-3 gap-y-1 px-3 py-2">
            <div className="min-w-0 flex-1 basis-40 wrap-anywhere">
              <p className="font-medium">{owner}</p>
              <p className="font-mono text-xs text-muted">
                {listOf(entries.filter((entry) => entry.owners.includes(owner)).map(({ pattern }) => pattern))}
              </p>
            </div>
            <Select
              aria-label={`Member for ${owner}`}
              className="w-44"
              value={memberIds.get(owner) ?? ''}
              onChange={({ target }) => setMemberIds(new Map(memberIds).set(owner, target.value || null))}
            >
              <option value="">No member</option>
              {signers.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </Select>
          </li>
        ))}
      </ul>
      {unmatched.length > 0 && (
        <Notice tone="warn" title={`${countOf(unmatched.length, 'line')} matched no member, and will need no sign-off`}>
          <p className="font-mono text-xs">
            {listOf(
              unmatched.map(({ pattern }) => pattern),
              20,
            )}
          </p>
        </Notice>
      )}
    </FormDialog>
  )
}
