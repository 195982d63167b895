// Forwards the events of Oclgrind's C++ plugin interface to C. It decides nothing itself.
#include "checker/oclgrind/events.h"

#include <oclgrind/Context.h>
#include <oclgrind/KernelInvocation.h>
#include <oclgrind/Memory.h>
#include <oclgrind/Plugin.h>
#include <oclgrind/WorkGroup.h>
#include <oclgrind/WorkItem.h>

namespace oclgrind
{
// Oclgrind's Kernel.h would need LLVM's headers, 300 MB, for these three functions.
class Kernel
{
  public:
    const std::string &getName() const;
    TypedValueMap::const_iterator values_begin() const;
    TypedValueMap::const_iterator values_end() const;
};
} // namespace oclgrind

using namespace oclgrind;

namespace
{
class Shim : public Plugin
{
  public:
    using Plugin::Plugin;

    bool isThreadSafe() const override
    {
        return false;
    }

    void kernelBegin(const KernelInvocation *invocation) override
    {
        launch = invocation;
        local = launch->getLocalSize();
        Grid grid = {static_cast<unsigned>(launch->getWorkDim()),
                     {},
                     {},
                     {},
                     launch->getKernel()->getName().c_str()};
        for (unsigned i = 0; i < 3; i++) {
            grid.offset[i] = launch->getGlobalOffset()[i];
            grid.groups[i] = launch->getNumGroups()[i];
            grid.local[i] = local[i];
        }
        on_launch(&grid);
    }

    void kernelEnd(const KernelInvocation *) override
    {
        launch = nullptr;
    }

    void workGroupBegin(const WorkGroup *group) override
    {
        const Size3 id = group->getGroupID();
        const size_t ids[3] = {id.x, id.y, id.z};
        on_group(ids);
        if (ids[0] + ids[1] + ids[2] == 0)
            nameBuffers(group);
    }

    void workGroupBarrier(const WorkGroup *group, uint32_t flags) override
    {
        on_barrier(group->getCurrentBarrier(), flags & CLK_LOCAL_MEM_FENCE,
                   flags & CLK_GLOBAL_MEM_FENCE);
    }

    void workGroupComplete(const WorkGroup *) override
    {
        on_group_end();
    }

    void instructionExecuted(const WorkItem *item, const llvm::Instruction *instruction,
                             const TypedValue &result) override
    {
        const auto *state = reinterpret_cast<const WorkItemState *>(item);
        on_result(state, instruction, {result.size, result.num, result.data});
        if (!on_instruction(state, lane(item), instruction))
            throw FatalError("stopped", __FILE__, __LINE__);
    }

    void memoryAllocated(const Memory *memory, size_t address, size_t size, cl_mem_flags,
                         const uint8_t *initial) override
    {
        if (memory->getAddressSpace() != AddrSpaceGlobal && !initial && size > 0)
            on_allocation(memory->getPointer(address), size);
    }

    void memoryLoad(const Memory *memory, const WorkItem *item, size_t address,
                    size_t size) override
    {
        forward(memory, item, ACCESS_READ, address, size, nullptr);
    }

    void memoryLoad(const Memory *memory, const WorkGroup *, size_t address, size_t size) override
    {
        forward(memory, nullptr, ACCESS_READ, address, size, nullptr);
    }

    void memoryStore(const Memory *memory, const WorkItem *item, size_t address, size_t size,
                     const uint8_t *data) override
    {
        forward(memory, item, ACCESS_WRITE, address, size, data);
    }

    void memoryStore(const Memory *memory, const WorkGroup *, size_t address, size_t size,
                     const uint8_t *data) override
    {
        forward(memory, nullptr, ACCESS_WRITE, address, size, data);
    }

    // Every atomic operation announces a load, so its store need not be forwarded too.
    void memoryAtomicLoad(const Memory *memory, const WorkItem *item, AtomicOp operation,
                          size_t address, size_t size) override
    {
        forward(memory, item, operation == AtomicCmpXchg ? ACCESS_COMPARE_SWAP : ACCESS_ATOMIC,
                address, size, nullptr);
    }

    void log(MessageType type, const char *message) override
    {
        if (type != ERROR || !launch)
            return;
        // After a fatal error the work-item and its group are gone.
        const bool fatal = strstr(message, "FATAL ERROR");
        const WorkItem *item = fatal ? nullptr : launch->getCurrentWorkItem();
        const WorkGroup *group = fatal ? nullptr : launch->getCurrentWorkGroup();
        on_error(message, item ? item->getCurrentInstruction() : nullptr,
                 group ? group->getCurrentBarrier() : nullptr);
    }

  private:
    const KernelInvocation *launch = nullptr;
    Size3 local;

    uint32_t lane(const WorkItem *item) const
    {
        const Size3 id = item->getLocalID();
        return id.x + local.x * (id.y + local.y * id.z);
    }

    void nameBuffers(const WorkGroup *group) const
    {
        const Kernel *kernel = launch->getKernel();
        for (auto entry = kernel->values_begin(); entry != kernel->values_end(); ++entry) {
            const Space space = space_of_variable(entry->first);
            if (space == SPACE_PRIVATE)
                continue;
            const bool isLocal = space == SPACE_LOCAL;
            const Memory *memory = isLocal ? group->getLocalMemory() : m_context->getGlobalMemory();
            const size_t address =
                isLocal ? group->getLocalMemoryAddress(entry->first) : entry->second.getPointer();
            on_variable(space, memory->extractBuffer(address), entry->first);
        }
    }

    void forward(const Memory *memory, const WorkItem *item, AccessKind kind, size_t address,
                 size_t size, const uint8_t *stored) const
    {
        // A negative index borrows from the buffer's number, so take the nearest buffer.
        const size_t half = memory->extractOffset(SIZE_MAX) / 2 + 1;
        const size_t base = address + half - memory->extractOffset(address + half);
        const bool exists = memory->isAddressValid(base, 0);
        const Memory::Buffer *buffer = exists ? memory->getBuffer(base) : nullptr;
        const bool valid = memory->isAddressValid(address, size);
        const Access access = {
            static_cast<Space>(memory->getAddressSpace()),
            kind,
            memory->extractBuffer(base),
            buffer ? buffer->size : 0,
            buffer ? buffer->flags : 0,
            static_cast<int64_t>(address - base),
            size,
            valid ? static_cast<const uint8_t *>(memory->getPointer(address)) : nullptr,
            stored,
            item ? item->getCurrentInstruction()
                 : launch->getCurrentWorkGroup()->getCurrentBarrier(),
            item ? lane(item) : static_cast<uint32_t>(WHOLE_GROUP),
        };
        on_access(&access);
    }
};
} // namespace

static TypedValue operandOf(const WorkItemState *item, const void *operand)
{
    return reinterpret_cast<const WorkItem *>(item)->getOperand(
        static_cast<const llvm::Value *>(operand));
}

Value shim_value(const WorkItemState *item, const void *operand)
{
    const TypedValue value = operandOf(item, operand);
    return {value.size, value.num, value.data};
}

unsigned shim_operand(const WorkItemState *item, const void *operand, int64_t values[16])
{
    const TypedValue value = operandOf(item, operand);
    for (unsigned i = 0; i < value.num; i++)
        values[i] = value.getSInt(i);
    return value.num;
}

size_t shim_call_depth(const WorkItemState *item)
{
    return reinterpret_cast<const WorkItem *>(item)->getCallStack().size();
}

// The runner keeps its one context until it exits, so the plugin is never released.
extern "C" __attribute__((visibility("default"))) void initializePlugins(Context *context)
{
    context->registerPlugin(new Shim(context));
}
