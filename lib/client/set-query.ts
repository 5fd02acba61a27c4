/** Sets or removes one parameter of the URL. Next follows the change without asking the server. */
export function setQuery(name: string, value: string | null): void {
  const url = new URL(window.location.href)
  if (value === null) url.searchParams.delete(name)
  else url.searchParams.set(name, value)
  window.history.replaceState(null, '', url)
}
