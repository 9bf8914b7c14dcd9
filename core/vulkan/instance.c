// Loading Vulkan and making the instance.
#include "backend/issue.h"
#include "support/os.h"
#include "support/settings.h"
#include "support/text.h"
#include "vulkan/context.h"
#include "vulkan/loader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

sg_vulkan sg_vk;

static PFN_vkGetInstanceProcAddr get_function;
static atomic_bool has_validation_message;

#define GLOBAL_FUNCTION(name) ((PFN_vk##name)get_function(sg_vk.instance, "vk" #name))

// The wait ends any use of the host's memory. Vulkan promises that it is finite on a lost device.
void sg_vk_lose(const char *doing, bool is_broken) {
    const char *message = sg_format("the GPU was lost while %s", doing);
    sg_vk.is_lost = true;
    sg_vk.is_broken |= is_broken;
    sg_will_block();
    if (sg_vk.device)
        sg_vk.DeviceWaitIdle(sg_vk.device);
    sg_vk_schedule_retry();
    sg_note_driver_code(VK_ERROR_DEVICE_LOST);
    sg_record_issue(SG_GPU_LOST_ERROR, message, "it will be tried again later");
    sg_raise(SG_GPU_LOST_ERROR, "%s", message);
}

void sg_vk_check(VkResult result, const char *doing) {
    if (result >= VK_SUCCESS)
        return;
    sg_note_driver_code(result);
    if (result == VK_ERROR_OUT_OF_DEVICE_MEMORY || result == VK_ERROR_OUT_OF_HOST_MEMORY)
        sg_raise(SG_GPU_MEMORY_ERROR, "the GPU ran out of memory while %s", doing);
    if (result == VK_ERROR_DEVICE_LOST)
        sg_vk_lose(doing, true);
    sg_raise(SG_GPU_ERROR, "Vulkan failed with error %d while %s", result, doing);
}

bool sg_vk_pretends(const char *word) {
    const char *words = getenv("SEENGPU_TEST_DEVICE");
    return words && strstr(words, word);
}

void sg_vk_expect_device(void) {
    if (sg_vk.is_forked)
        sg_raise(SG_GPU_ERROR, "this array is on the GPU of the process that this one was forked "
                               "from; read it before the fork");
    if (sg_vk.is_lost)
        sg_raise(SG_GPU_LOST_ERROR, "the GPU was lost, and with it the data that was only there");
}

// The tests set SEENGPU_TEST_VALIDATION, which turns the layer on and makes each of its messages an
// error.
static VKAPI_ATTR VkBool32 VKAPI_CALL on_validation_message(
    VkDebugUtilsMessageSeverityFlagBitsEXT severity, VkDebugUtilsMessageTypeFlagsEXT types,
    const VkDebugUtilsMessengerCallbackDataEXT *data, void *unused) {
    (void)severity;
    (void)types;
    (void)unused;
    fprintf(stderr, "Vulkan validation: %s\n", data->pMessage);
    has_validation_message = true;
    return VK_FALSE;
}

void sg_vk_raise_validation_message(void) {
    if (has_validation_message)
        sg_raise(SG_GPU_ERROR,
                 "the Vulkan validation layer found a mistake; its message went to standard error");
}

static void listen_to_validation(void) {
    VkDebugUtilsMessengerCreateInfoEXT info = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = on_validation_message,
    };
    VkDebugUtilsMessengerEXT messenger;
    if (GLOBAL_FUNCTION(CreateDebugUtilsMessengerEXT)(sg_vk.instance, &info, NULL, &messenger) !=
        VK_SUCCESS)
        has_validation_message = true;
}

static bool has_instance_extension(const char *name) {
    uint32_t count = 0;
    GLOBAL_FUNCTION(EnumerateInstanceExtensionProperties)(NULL, &count, NULL);
    VkExtensionProperties *extensions = SG_SCRATCH(VkExtensionProperties, count);
    GLOBAL_FUNCTION(EnumerateInstanceExtensionProperties)(NULL, &count, extensions);
    for (uint32_t i = 0; i < count; i++)
        if (strcmp(extensions[i].extensionName, name) == 0)
            return true;
    return false;
}

static VkResult create_instance(bool validates) {
    const char *extensions[3], *layer = "VK_LAYER_KHRONOS_validation";
    VkValidationFeatureEnableEXT synchronization =
        VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    VkValidationFeaturesEXT validation = {.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                          .enabledValidationFeatureCount = 1,
                                          .pEnabledValidationFeatures = &synchronization};
    VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                     .pEngineName = "seengpu",
                                     .apiVersion = VK_API_VERSION_1_2};
    VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                 .pApplicationInfo = &application,
                                 .ppEnabledExtensionNames = extensions};
    if (has_instance_extension(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME)) {
        extensions[info.enabledExtensionCount++] = VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME;
        info.flags = VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
    }
    if (validates) {
        extensions[info.enabledExtensionCount++] = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
        extensions[info.enabledExtensionCount++] = VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME;
        info.enabledLayerCount = 1;
        info.ppEnabledLayerNames = &layer;
        info.pNext = &validation;
    }
    return GLOBAL_FUNCTION(CreateInstance)(&info, NULL, &sg_vk.instance);
}

static const char *start(void) {
    void *loader = sg_open_vulkan_loader();
    get_function =
        loader
            ? (PFN_vkGetInstanceProcAddr)sg_shared_object_function(loader, "vkGetInstanceProcAddr")
            : NULL;
    if (!get_function) {
        static char lack[200];
        snprintf(lack, sizeof lack, "there is no Vulkan loader (%s); %s",
                 sg_system.vulkan_libraries[0], sg_system.vulkan_advice);
        return lack;
    }
    sg_vk.has_loader = true;
    const char *validation = getenv("SEENGPU_TEST_VALIDATION");
    bool validates = validation && *validation;
    VkResult result = create_instance(validates);
    if (result != VK_SUCCESS)
        return result == VK_ERROR_LAYER_NOT_PRESENT ? "the Vulkan validation layer is not installed"
                                                    : "the Vulkan loader found no working driver";
#define X(name) sg_vk.name = GLOBAL_FUNCTION(name);
    SG_VK_INSTANCE_FUNCTIONS(X)
#undef X
    if (validates)
        listen_to_validation();
    return NULL;
}

// A driver's exit handlers wait for threads that a forked child does not have.
static void note_fork(void) {
    if (!sg_vk.is_forked)
        sg_skip_earlier_exit_handlers();
    sg_vk.is_forked = true;
}

void sg_vulkan_note_missed_work(bool is_gpu_asked_for) {
    (void)is_gpu_asked_for;
}

const char *sg_vk_start(void) {
    static bool has_tried;
    static const char *problem;
    if (sg_vk.is_forked)
        return "Vulkan was started before this process was forked, and does not survive that";
    if (sg_setting(SG_SETTING_DISABLE_VULKAN))
        return "disable_vulkan is set";
    if (!has_tried) {
        sg_will_block();
        problem = start();
        has_tried = true;
        sg_call_around_forks(NULL, NULL, note_fork);
    }
    return problem;
}
