import { join } from 'node:path';
import { open } from 'kbqa';

// The model opens on the first request, and not while Next.js builds the route.
let opening;

export async function GET(request) {
  const question = request.nextUrl.searchParams.get('question');
  if (!question) return Response.json({ message: 'Ask with ?question=…' }, { status: 400 });

  // Next.js sees this path, and copies the folder into the standalone build.
  const model = await (opening ??= open(join(process.cwd(), 'model')));
  return Response.json(await model.ask(question));
}
