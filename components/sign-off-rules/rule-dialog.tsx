import { useState, type ReactNode } from 'react'
import { changePathRulesAction } from '@/app/w/[workspace]/settings/repositories/actions'
import { Field, Textarea } from '@/components/ui/field'
import { FormDialog } from '@/components/ui/form-dialog'
import { newId } from '@/lib/client/new-id'
import { useAction } from '@/lib/client/use-action'
import { useKeptFields } from '@/lib/client/use-kept-text'
import { isBlank } from '@/lib/engine/limits'
import type { PathRule } from '@/lib/engine/reviews/path-rule'
import { useSigners } from './use-signers'

/** With no `rule`, it adds one. */
export function RuleDialog({
  repositoryId,
  rule,
  onClose,
}: {
  repositoryId: string
  rule: PathRule | null
  onClose: () => void
}): ReactNode {
  const signers = useSigners() ?? []
  const [id] = useState(() => rule?.id ?? newId())
  const typed = useKeptFields(`choice:${repositoryId}:rule-${rule?.id ?? 'new'}`, {
    paths: rule?.paths.join('\n') ?? '',
  })
  const [chosen, setChosen] = useState(rule?.members.map((member) => member.id) ?? [])
  const change = useAction(changePathRulesAction)
  function finish(): void {
    typed.forget()
    onClose()
  }
  function save(): void {
    const paths = typed.values.paths.split('\n').filter((line) => !isBlank(line))
    const memberIds = chosen.filter((each) => signers.some((signer) => signer.id === each))
    change.mutate({ repositoryId, save: [{ id, paths, memberIds }] }, { onSuccess: finish })
  }
  return (
    <FormDialog
      title={rule ? 'Edit the sign-off rule' : 'Add a sign-off rule'}
      description="A plan that changes one of these paths waits until one of these members has signed it off."
      submitLabel="Save the rule"
      busy={change.isPending}
      error={change.error?.message}
      onSubmit={save}
      onCancel={finish}
      onClose={onClose}
    >
      <Field
        label="Paths"
        hint="One on each line, as in CODEOWNERS: /src/billing/ is that folder, and *.sql is such a file anywhere. A line that starts with ! makes an exception to those above it."
      >
        {(control) => (
          <Textarea
            {...control}
            spellCheck={false}
            className="font-mono text-xs"
            value={typed.values.paths}
            onChange={({ target }) => typed.change({ paths: target.value })}
          />
        )}
      </Field>
      <fieldset className="min-w-0">
        <legend className="mb-1.5 font-medium">Members</legend>
        <div className="max-h-56 divide-y overflow-y-auto rounded-lg border">
          {signers.map((signer) => (
            <label key={signer.id} className="flex min-h-9 items-center gap-2.5 px-3 hover:bg-hover">
              <input
                type="checkbox"
                className="size-4 shrink-0 accent-accent"
                checked={chosen.includes(signer.id)}
                onChange={({ target }) =>
                  setChosen(target.checked ? [...chosen, signer.id] : chosen.filter((other) => other !== signer.id))
                }
              />
              <span className="truncate">{signer.name}</span>
              <span className="min-w-0 flex-1 truncate text-right text-xs text-muted">{signer.email}</span>
            </label>
          ))}
        </div>
        <p className="mt-1.5 text-xs text-muted">
          Any one of them is enough. To require two people, make two rules. If the only one wrote the plan, any other
          member signs it off.
        </p>
      </fieldset>
    </FormDialog>
  )
}
