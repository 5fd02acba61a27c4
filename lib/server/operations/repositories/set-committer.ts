import { z } from 'zod'
import { LIMITS, typedText } from '@/lib/engine/limits'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { byRepository } from '@/lib/server/operations/workspace-of'
import { changeRepository } from '@/lib/server/repositories/change-repository'
import { repositoryInput } from '@/lib/server/repositories/inputs'

/** A blank name or address goes back to the default. */
export const setCommitter = workspaceOperation({
  name: 'setCommitter',
  role: 'admin',
  input: repositoryInput.extend({
    name: typedText('A name', LIMITS.titleCharacters)
      .trim()
      .regex(/^$|^(?=.*[\p{L}\p{N}])[^<>\p{Cc}]+$/u, 'A name needs a letter or a digit, and cannot hold < or >.'),
    // GitHub gives its bots addresses with brackets, which stricter checks refuse.
    email: typedText('An address', LIMITS.titleCharacters)
      .trim()
      .regex(/^$|^[^\s<>@\p{Cc}]+@[^\s<>@\p{Cc}]+$/u, 'That is not an email address. Give it alone, without a name.'),
  }),
  workspaceOf: byRepository,
  run: (call, { repositoryId, name, email }) =>
    changeRepository(call, repositoryId, async (tx, repository) => {
      const data = { committerName: name || null, committerEmail: email || null }
      if (data.committerName === repository.committerName && data.committerEmail === repository.committerEmail)
        return null
      await tx.repository.update({ where: { id: repositoryId }, data })
      return {
        type: 'repository.committer-changed',
        summary: `changed the committer of ${repository.name}`,
        details: { name, email },
      }
    }),
})
