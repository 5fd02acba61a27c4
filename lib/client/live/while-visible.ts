/** Runs `start` each time the page comes into view, and what it returns each time the page is hidden or left. */
export function whileVisible(start: (signal: AbortSignal) => () => void): () => void {
  const ended = new AbortController()
  let shown: AbortController | undefined

  function hide(): void {
    shown?.abort()
    shown = undefined
  }

  function look(): void {
    if (document.hidden) {
      hide()
      return
    }
    if (shown) return
    shown = new AbortController()
    shown.signal.addEventListener('abort', start(shown.signal))
  }

  document.addEventListener('visibilitychange', look, { signal: ended.signal })
  window.addEventListener('pageshow', look, { signal: ended.signal })
  window.addEventListener('pagehide', hide, { signal: ended.signal })
  look()
  return () => {
    ended.abort()
    hide()
  }
}
