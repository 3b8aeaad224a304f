import { render } from 'preact';

render(<h1>kbqa playground</h1>, document.body);
