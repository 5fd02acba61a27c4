import { parseAsString, useQueryStates } from 'nuqs'

const TEXT = parseAsString.withDefault('')

/** Some parameters of the address as texts, without those that are absent or empty. Setting one to '' removes it. */
export function useTextQuery<Name extends string>(
  names: readonly Name[],
): [Partial<Record<Name, string>>, (changes: Partial<Record<Name, string>>) => void] {
  const [values, set] = useQueryStates(Object.fromEntries(names.map((name) => [name, TEXT])))
  const given = Object.fromEntries(Object.entries(values).filter(([, value]) => value)) as Partial<Record<Name, string>>
  return [given, (changes) => void set(changes)]
}
