import { z } from 'zod'
import { idSchema, LIMITS, requiredText, typedText } from '@/lib/engine/limits'

const KEY_CHARACTERS = 20_000

const credentialSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('token'),
    username: typedText('A user name', LIMITS.lineCharacters).trim(),
    token: requiredText('A token', KEY_CHARACTERS).trim(),
  }),
  z.object({ type: z.literal('pasted-key'), privateKey: requiredText('A key', KEY_CHARACTERS) }),
  z.object({ type: z.literal('deploy-key'), sealed: typedText('A key', KEY_CHARACTERS) }),
])

export const accessFields = {
  location: typedText('An address', 2 * LIMITS.lineCharacters),
  credential: credentialSchema.nullish(),
}
export type AccessInput = z.output<z.ZodObject<typeof accessFields>>

export const repositoryInput = z.object({ repositoryId: idSchema })
