const CONTROLS = 'button, a[href], summary, input[type=checkbox], [role=menuitem], [role=option], [data-scrim]'
/** Zooming and undoing are what people do by clicking fast in one place. */
const REPEATABLE = '[aria-label^="Zoom "], [data-repeatable]'

/**
 * Makes a double click, or a held Enter, one activation. The first often puts another control under the pointer, such as
 * Cancel where Continue was, so this cannot be left to each control.
 */
export function ignoreRepeatedActivation(): () => void {
  const stop = new AbortController()
  function ignore(event: UIEvent): void {
    const { target } = event
    if (!(target instanceof Element) || !target.closest(CONTROLS) || target.closest(REPEATABLE)) return
    event.preventDefault()
    event.stopImmediatePropagation()
  }
  const options = { capture: true, signal: stop.signal }
  window.addEventListener('click', (event) => event.detail > 1 && ignore(event), options)
  window.addEventListener('keydown', (event) => event.repeat && event.key === 'Enter' && ignore(event), options)
  return () => stop.abort()
}
