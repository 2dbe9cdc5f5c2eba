import { Component, type ReactNode } from 'react';
import { Fault } from '../parts/states.tsx';

/** Keeps a fault in one page from blanking the others. */
export class SafetyNet extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  override render(): ReactNode {
    const { error } = this.state;
    if (!error) return this.props.children;
    return <Fault message={`This page could not be drawn: ${error.message}`} retry={() => location.reload()} />;
  }
}
