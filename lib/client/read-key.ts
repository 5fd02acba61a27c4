import type { ReadInput, ReadName } from '@/app/api/read/reads'

export function readKey<Name extends ReadName>(name: Name, input: ReadInput<Name>): readonly [Name, ReadInput<Name>] {
  return [name, input]
}
