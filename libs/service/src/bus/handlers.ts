import type { Contract, InputOf, OutputOf, RequestContract } from '@lodewright/contracts';
import type { Caller, ToolDefinition, ToolInput, ToolOutput } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import type { Origin } from './envelope.ts';

type Handled = Contract | ToolDefinition;
type Decorator<Method> = <Actual extends Method>(
  target: object,
  key: string,
  descriptor: TypedPropertyDescriptor<Actual>,
) => void;
type Result<Value> = Value | Promise<Value>;

const declared = new Map<object, { handled: Handled; key: string }[]>();

function declare(handled: Handled): (target: object, key: string) => void {
  return (target, key) => void declared.set(target, [...(declared.get(target) ?? []), { handled, key }]);
}

/**
 * Makes a method of a controller or provider the handler of a request, an event or news. It gets the parsed input
 * and the `Origin`. To fail a request, throw a `Failure`.
 */
export function Handles<C extends Contract>(
  contract: C,
): Decorator<(input: InputOf<C>, origin: Origin) => C extends RequestContract ? Result<OutputOf<C>> : unknown> {
  return declare(contract);
}

/** Makes a method the handler of a tool. It gets the input that the door has validated, and the `Caller`. */
export function Tool<T extends ToolDefinition>(
  tool: T,
): Decorator<(input: ToolInput<T>, caller: Caller) => Result<ToolOutput<T>>> {
  return declare(tool);
}

/** Makes one method the handler of several tools. It is also told which was called. */
export function Tools(
  tools: readonly ToolDefinition[],
): Decorator<(input: never, caller: Caller, tool: ToolDefinition) => unknown> {
  return (target, key) => tools.forEach((tool) => declare(tool)(target, key));
}

export interface Handler<What extends Handled> {
  handled: What;
  call: (input: unknown, from: Origin | Caller) => unknown;
}

/** The decorated methods of this service, bound to their instances. */
@Injectable()
export class Handlers {
  constructor(private readonly discovery: DiscoveryService) {}

  contracts(): Handler<Contract>[] {
    return this.all().filter((handler): handler is Handler<Contract> => 'kind' in handler.handled);
  }

  tools(): Handler<ToolDefinition>[] {
    return this.all().filter((handler): handler is Handler<ToolDefinition> => 'toolset' in handler.handled);
  }

  private all(): Handler<Handled>[] {
    const wrappers = [...this.discovery.getControllers(), ...this.discovery.getProviders()];
    const instances = new Set(
      wrappers.map(({ instance }) => instance as Record<string, (...args: unknown[]) => unknown>),
    );
    return [...instances].filter(Boolean).flatMap((instance) =>
      (declared.get(Object.getPrototypeOf(instance) as object) ?? []).map(({ handled, key }) => ({
        handled,
        call: (input: unknown, from: Origin | Caller) => instance[key]?.(input, from, handled),
      })),
    );
  }
}
