import { Component, type ReactNode } from 'react';
import { messageOf } from '../../host/input-error';
import { Button } from '../ui/Button';
import { Note } from '../ui/Note';

/** Keeps a view that fails from taking the rest of the studio with it. */
export class Contained extends Component<{ children: ReactNode }, { failure?: string }> {
  override state: { failure?: string } = {};

  static getDerivedStateFromError(error: unknown) {
    return { failure: messageOf(error) };
  }

  override render() {
    if (this.state.failure === undefined) return this.props.children;
    return (
      <div className="stack contained">
        <Note tone="error">This view could not be shown: {this.state.failure}</Note>
        <Button onPress={() => this.setState({ failure: undefined })}>Try again</Button>
      </div>
    );
  }
}
