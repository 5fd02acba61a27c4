const MOST_REMEMBERED = 50_000

/** Keeps the answers of a pure function of a short text, and forgets them all when there are too many. */
export function remembered<Answer>(compute: (text: string) => Answer): (text: string) => Answer {
  const answers = new Map<string, Answer>()
  return (text) => {
    let answer = answers.get(text)
    if (answer === undefined) {
      if (answers.size >= MOST_REMEMBERED) answers.clear()
      answer = compute(text)
      answers.set(text, answer)
    }
    return answer
  }
}
