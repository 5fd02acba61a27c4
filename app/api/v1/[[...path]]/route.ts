import { answerRest } from '@/lib/server/api/rest'
import { database } from '@/lib/server/core/database/client'

function answer(request: Request): Promise<Response> {
  return answerRest(database(), request)
}

// Every method, so that a wrong one is refused in the API's own shape.
export { answer as DELETE, answer as GET, answer as OPTIONS, answer as PATCH, answer as POST, answer as PUT }
