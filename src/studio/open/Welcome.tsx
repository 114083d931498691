export function Welcome() {
  return <p>Open images to begin.</p>;
}
